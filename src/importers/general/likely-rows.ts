import { groupBy } from '../../base/collections.ts';
import type { JsonMap, JsonNode } from '../../tables/json-tree.ts';
import { isNumeric } from '../../tables/spelling.ts';
import { freeName } from '../names.ts';
import { columnsOf, type Step } from './rows-path.ts';

/** A way to the rows, and how many of them hold a number. */
interface Candidate {
  steps: Step[];
  rows: number;
  /** How much the keys on the way sound like results. */
  weight: number;
}

const SAMPLE = 200;
const RESULTS = /result|bench|sample|time|duration|latenc|raw|run|round|value|measure|data|test|case|score/i;
const ASIDES =
  /hist|percentile|quantile|bucket|confidence|interval|warm|cpu|cache|env|machine|meta|config|param|option|setting|context|load_?avg|code|flag|tag|arg|secondary/i;
const STATISTIC = /^(?:min|max|mean|avg|average|median|med|std.*|sd|sum|total|count|p\(?\d.*|[\d.]+%?)$/i;

export const holdsNumber = (node: JsonNode): boolean => node.kind === 'scalar' && isNumeric(node.text);

const hasNumbers = (node: JsonNode): boolean =>
  holdsNumber(node) || (node.kind === 'map' && [...node.fields.values()].some(hasNumbers));

/** Whether an object's keys are names of like things, as in `{ "quick": {…}, "merge": {…} }`, and not its fields. */
export function isCollection({ fields }: JsonMap): boolean {
  const [first, ...others] = [...fields.values()].filter(({ kind }) => kind !== 'scalar').slice(0, SAMPLE);
  if (!first || others.length === 0 || (others.length + 1) * 2 < Math.min(fields.size, SAMPLE)) return false;
  if (first.kind === 'list') {
    const itemKind = (node: JsonNode): unknown => node.kind === 'list' && node.items.map(holdsNumber)[0];
    const isField = [...fields].some(
      ([key, { kind }]) => kind === 'list' && /^(?:times|samples|values|results?)$/.test(key),
    );
    return !isField && others.every((other) => itemKind(other) === itemKind(first));
  }
  const keys = first.kind === 'map' ? [...first.fields.keys()].slice(0, SAMPLE) : [];
  const isAlike = (other: JsonNode): boolean =>
    other.kind === 'map' && keys.filter((key) => other.fields.has(key)).length * 2 > keys.length;
  return others.filter(isAlike).length * 2 > others.length;
}

const scoreOf = ({ rows, weight }: Candidate): number => Math.log2(1 + rows) * weight;

/** The best way on from `nodes`, which are a sample of what `steps` leads to. Each stands for `share` like it. */
function bestFrom(nodes: JsonNode[], steps: Step[], share: number, weight: number): Candidate {
  const named = (name: string): string => freeName(name, columnsOf(steps));
  const into = (step: Step, all: JsonNode[], factor = 1): Candidate => {
    const sample = all.slice(0, SAMPLE);
    return bestFrom(sample, [...steps, step], (share * all.length) / (sample.length || 1), weight * factor);
  };
  const lists = nodes.filter((node) => node.kind === 'list');
  const maps = nodes.filter((node) => node.kind === 'map');
  if (lists.length > maps.length) {
    const items = lists.flatMap((list) => list.items);
    const kind = items.find((item) => item.kind !== 'scalar')?.kind;
    // Inside a benchmark's own object, the outer of two lists counts its processes.
    const isOuter = steps.every((step) => step.kind === 'field');
    const column = kind === undefined ? named('round') : kind === 'list' ? named(isOuter ? 'test' : 'run') : null;
    return into({ kind: 'list', column }, items);
  }
  const here = { steps, rows: nodes.filter(hasNumbers).length * share, weight };
  if (maps.length === 0) return here;
  const fields = maps.flatMap((map) => [...map.fields]);
  const throughKeys = (factor: number): Candidate =>
    into(
      { kind: 'map', column: named(columnsOf(steps).includes('name') ? 'case' : 'name') },
      fields.map(([, node]) => node).filter((node) => factor < 1 || node.kind !== 'scalar'),
      factor,
    );
  if (maps.filter(isCollection).length * 2 > maps.length) return throughKeys(1);

  const candidates = [here];
  const last = steps.at(-1);
  const isNamedValues = fields.length > 1 && fields.every(([key, node]) => holdsNumber(node) && !STATISTIC.test(key));
  if (isNamedValues && last?.kind === 'field' && /s$/.test(last.key)) candidates.push(throughKeys(0.9));
  for (const [key, found] of groupBy(
    fields.filter(([, node]) => node.kind !== 'scalar'),
    ([name]) => name,
  )) {
    const inner = into(
      { kind: 'field', key },
      found.map(([, node]) => node),
      ASIDES.test(key) ? 0.1 : RESULTS.test(key) ? 1.5 : 1,
    );
    // An object's own fields are columns of its row already.
    if (inner.steps.slice(steps.length).some((step) => step.kind !== 'field')) candidates.push(inner);
  }
  return candidates.reduce((best, other) => (scoreOf(other) > scoreOf(best) ? other : best));
}

/** The path that most likely leads to the results, or null if none leads to a number. */
export function likelyRows(documents: JsonNode[]): Step[] | null {
  const { steps, rows } = bestFrom(documents.slice(0, SAMPLE), [], 1, 1);
  return rows > 0 ? steps : null;
}
