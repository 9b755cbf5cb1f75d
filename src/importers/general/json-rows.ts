import { readColumnName } from '../../base/column-name.ts';
import { type Diagnostic, error, Problem, warning } from '../../base/diagnostics.ts';
import { nearest } from '../../base/suggest.ts';
import { countOf, listOf, quote } from '../../base/text.ts';
import { resultOf } from '../../tables/build.ts';
import type { Grid } from '../../tables/grid.ts';
import { type JsonNode, jsonDocuments } from '../../tables/json-tree.ts';
import { emptyFile } from '../../tables/row-problems.ts';
import type { ReadOptions, ReadResult } from '../../tables/table.ts';
import type { ColumnFacts } from '../imported.ts';
import { likelyRows } from './likely-rows.ts';
import { RowWalker, type Tally } from './row-walker.ts';
import { pathText, rowsOption, type Step } from './rows-path.ts';

function described(node: JsonNode | undefined): string {
  if (node?.kind === 'list') return node.items.length === 0 ? 'an empty list' : 'a list';
  if (node?.kind === 'map') return node.fields.size === 0 ? 'an empty object' : 'an object';
  return 'a single value';
}

function leadsNowhere({ stuck, grid }: RowWalker, steps: Step[], documents: JsonNode[]): Problem {
  const { depth = 0, node = documents[0] } = stuck ?? {};
  const step = steps[depth];
  const where = depth === 0 ? 'The file' : quote(pathText(steps.slice(0, depth)));
  const keys = node?.kind === 'map' ? [...node.fields.keys()] : [];
  const lacksKey = step?.kind === 'field' && keys.length > 0;
  const cause = lacksKey ? `has no key ${quote(step.key)}, only ${listOf(keys.map(quote))}` : `is ${described(node)}`;
  const key = lacksKey ? nearest(step.key, keys) : null;
  const likely = key === null ? likelyRows(documents) : steps.with(depth, { kind: 'field', key });
  const fix = likely
    ? `Try ${rowsOption(likely)}.`
    : 'Use [] to go through a list, and {} through the keys of an object.';
  const message = `The path ${quote(pathText(steps))} leads to no rows. ${where} ${cause}.`;
  return new Problem(error('rows-not-found', { file: grid.file, line: node?.line ?? 1 }, message, fix));
}

function warningsOf({ grid: { file }, gaps, leftOut, lostKeys }: RowWalker): Diagnostic[] {
  const each = (
    tallies: Map<string, Tally>,
    describe: (what: string, count: number) => [string, string],
  ): Diagnostic[] =>
    [...tallies].map(([what, { line, count }]) =>
      warning('import-left-out', { file, line }, ...describe(quote(what), count)),
    );
  const [first] = leftOut.values();
  const beside = `The path does not go through ${listOf([...leftOut.keys()].map(quote))}, whose values are left out.`;
  return [
    ...each(gaps, (path, count) => [
      `${path} leads to no measurement in ${countOf(count, 'place')}, from this line on.`,
      'See whether those benchmarks failed.',
    ]),
    ...each(lostKeys, (path) => [
      `The keys of ${path} go into no column, so nothing may tell their rows apart.`,
      'Put a name between the braces, as in {name}.',
    ]),
    ...(first
      ? [
          warning(
            'import-left-out',
            { file, line: first.line },
            beside,
            'If you need them, import the file again by another path.',
          ),
        ]
      : []),
  ];
}

function walked(documents: JsonNode[], steps: Step[], file: string): RowWalker {
  const walker = new RowWalker(steps, file);
  for (const document of documents) walker.walk(document, 0);
  // `results` can only mean `results[]`.
  const endsAtList = walker.reached === 0 && walker.stuck?.depth === steps.length && steps.at(-1)?.kind !== 'list';
  return endsAtList ? walked(documents, [...steps, { kind: 'list', column: null }], file) : walker;
}

/** What the key of a list, such as `times_ms`, says of the bare values in it. */
function factsOfValues(steps: Step[]): ColumnFacts {
  const key = steps.findLast((step) => step.kind === 'field')?.key ?? '';
  const { label, unit, better } = readColumnName(
    key.replace(/(?<=^time|^duration)s(?![a-z])/i, '').replace(/^latencies/i, 'latency'),
  );
  const isTime = /^(?:time|duration|latency)$/i.test(label);
  return unit || isTime
    ? { label, ...(unit && { unit }), ...((better || isTime) && { better: better ?? 'lower' }) }
    : {};
}

export interface JsonRows extends ReadResult {
  /** The columns that come from the objects around the rows. */
  carried: string[];
  facts: Map<string, ColumnFacts>;
}

/** The rows that a path leads to in JSON of any shape, each with the fields of the objects around it. */
export function readJsonRows(text: string, steps: Step[], options: ReadOptions): JsonRows {
  const carried: string[] = [];
  const facts = new Map<string, ColumnFacts>();
  const readGrid = (diagnostics: Diagnostic[]): Grid => {
    const documents = [...jsonDocuments(text, options.file)];
    if (documents.length === 0) throw new Problem(emptyFile(options.file));
    const walker = walked(documents, steps, options.file);
    if (walker.reached === 0) throw leadsNowhere(walker, steps, documents);
    walker.nameColumns();
    diagnostics.push(...warningsOf(walker));
    carried.push(...walker.carriedNames());
    const ofValues = factsOfValues(steps);
    if (walker.values && ofValues.label) {
      walker.values.unit = ofValues.unit;
      // A declared unit is what the values are converted to.
      facts.set(walker.values.name, { ...ofValues, unit: options.declaredUnit?.(walker.values.name) ?? ofValues.unit });
    }
    return walker.grid;
  };
  return { ...resultOf(readGrid, { ...options, keepRow: () => true }), carried, facts };
}
