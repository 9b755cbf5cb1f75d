import { readColumnName } from '../../base/column-name.ts';
import { attempt, type Diagnostic, error } from '../../base/diagnostics.ts';
import { type JsonMap, type JsonNode, jsonDocuments } from '../../tables/json-tree.ts';
import { holdsNumber, isCollection, likelyRows } from './likely-rows.ts';
import { isSetting } from './row-walker.ts';
import { rowsOption } from './rows-path.ts';

const SAMPLE = 50;
/** `latency.p99` is a column, and so is `read.latency.p99`. Anything deeper is a tool's report. */
const FLAT_DEPTH = 3;
/** An object under such a key has an entry for each benchmark. */
const BY_NAME = /^(?:results|benchmarks|tests|cases|scores)$/i;

/** Every value of a record that is no object, with its key and how deep it lies. */
const leavesOf = ({ fields }: JsonMap, depth = 1): { key: string; node: JsonNode; depth: number }[] =>
  [...fields].flatMap(([key, node]) => (node.kind === 'map' ? leavesOf(node, depth + 1) : { key, node, depth }));

const holdsCollection = (map: JsonMap): boolean =>
  isCollection(map) ||
  [...map.fields].some(([key, node]) => node.kind === 'map' && (BY_NAME.test(key) || holdsCollection(node)));

/** Whether a record makes one row of a table, with none of its results shut up in a cell. */
function isRow(record: JsonNode, isAlone: boolean): boolean {
  if (record.kind !== 'map') return false;
  const leaves = leavesOf(record);
  const lists = leaves.flatMap(({ node }) => (node.kind === 'list' ? node : []));
  if (lists.some(({ items }) => items.some(({ kind }) => kind !== 'scalar'))) return false;
  if (isAlone && (holdsCollection(record) || leaves.some(({ depth }) => depth > FLAT_DEPTH))) return false;
  const numbers = leaves.filter(({ node }) => holdsNumber(node));
  const hasResult = numbers.some(
    ({ key, node }) =>
      readColumnName(key).better !== null ||
      /mean|median|avg/i.test(key) ||
      (!/version/i.test(key) && node.kind === 'scalar' && node.text.includes('.')),
  );
  const samples = leaves.filter(({ node }) => node.kind === 'list' && node.items.some(holdsNumber));
  const isSample = ({ key, node }: (typeof leaves)[number]): boolean =>
    numbers.length === 0 || /time|sample|result|value|run/i.test(key) || (node.kind === 'list' && !isSetting(node));
  return hasResult || !samples.some(isSample);
}

/** The error for JSON that is no table, with the path that looks right. Null for a table, and for what is no JSON. */
export function findNestedJson(text: string, file: string): Diagnostic | null {
  const documents: JsonNode[] = [];
  // A fault is for the table's reader to report.
  attempt([], () => {
    for (const document of jsonDocuments(text, file)) if (documents.push(document) === SAMPLE) break;
  });
  const [first] = documents;
  const records = documents.flatMap((node) => (node.kind === 'list' ? node.items.slice(0, SAMPLE) : node));
  const isAlone = documents.length === 1 && first?.kind === 'map' && !/\.(?:jsonl|ndjson)$/i.test(file);
  const nested = records.find((record) => !isRow(record, isAlone));
  if (!nested) return null;
  const likely = likelyRows(documents);
  const fix = likely
    ? `Say where its rows are. This looks right: ${rowsOption(likely)}. To read each object as one row, add --format jsonl.`
    : 'It seems to hold no numbers. See whether the benchmark failed.';
  const message = 'This is nested JSON, in a shape that no importer knows.';
  return error('nested-json', { file, line: nested.line }, message, fix);
}
