import { remember, uniqueBy } from '../../../base/collections.ts';
import { type Diagnostic, error, type Place, warning } from '../../../base/diagnostics.ts';
import { countsFaults, wordsOf } from '../../../base/direction.ts';
import { columnKey, quote } from '../../../base/text.ts';
import type { Direction } from '../../../base/units.ts';
import type { DatasetSpec } from '../../../model/schemas/dataset.ts';
import { placeOf, type Source } from '../../../model/source.ts';
import { Mistake, parseFormula, type Term, termsIn } from './parse.ts';

const MAX_CHAIN = 20;

/** A column that a formula reads, where it first does. */
export type Input = Extract<Term, { kind: 'column' }>;

export interface Formula {
  name: string;
  text: string;
  /** Its tree, or why it cannot be worked out on any run. */
  tree: Term | Mistake;
  inputs: Input[];
}

function parsed(name: string, text: string): Formula {
  try {
    const tree = parseFormula(text);
    const inputs = termsIn(tree).filter((term) => term.kind === 'column');
    return { name, text, tree, inputs: uniqueBy(inputs, (input) => columnKey(input.name)) };
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    return { name, text, tree: thrown, inputs: [] };
  }
}

/** Refuses each formula that closes a circle or ends too long a chain. What builds on it then stops there. */
function breakCycles(formulas: Map<string, Formula>): void {
  const lengths = new Map<Formula, number>();
  const refuse = (formula: Formula, mistake: Mistake): number => {
    Object.assign(formula, { tree: mistake, inputs: [] });
    return 0;
  };
  const chainFrom = (formula: Formula, path: Formula[]): number =>
    remember(lengths, formula, () => {
      const trail = [...path, formula];
      let longest = 0;
      for (const { name, start } of formula.inputs) {
        const next = formulas.get(columnKey(name));
        if (!next) continue;
        if (trail.includes(next)) {
          const circle = [formula, ...trail.slice(trail.indexOf(next))].map((one) => one.name).join(' → ');
          const fix = 'Work it out from other columns. A formula needs a name that its inputs do not have.';
          return refuse(formula, new Mistake(start, `it depends on itself (${circle})`, fix, 'cycle'));
        }
        longest = Math.max(longest, trail.length > MAX_CHAIN ? MAX_CHAIN : chainFrom(next, trail));
        if (longest < MAX_CHAIN) continue;
        const message = `more than ${MAX_CHAIN} formulas build on one another`;
        return refuse(formula, new Mistake(start, message, 'Join some of them.', 'size'));
      }
      return longest + 1;
    });
  for (const formula of formulas.values()) chainFrom(formula, []);
}

const known = new WeakMap<DatasetSpec, Map<string, Formula>>();

/** A dataset's formulas, by `columnKey`. */
export const formulasOf = (spec: DatasetSpec): ReadonlyMap<string, Formula> =>
  remember(known, spec, () => {
    const formulas = new Map<string, Formula>();
    for (const [name, { formula }] of spec.columns ?? [])
      if (formula !== undefined) formulas.set(columnKey(name), parsed(name, formula));
    breakCycles(formulas);
    return formulas;
  });

/** A column and all that it is worked out from, directly or through other formulas, by `columnKey`. */
export function sourcesOf(spec: DatasetSpec, name: string): Set<string> {
  const keys = new Set([columnKey(name)]);
  for (const key of keys) for (const input of formulasOf(spec).get(key)?.inputs ?? []) keys.add(columnKey(input.name));
  return keys;
}

/**
 * Whether a formula could be better the other way than its unit implies. A difference may be time spent or time saved,
 * and a rate that is worked out from a count of errors is no better for being higher.
 */
export function mayReverse({ tree, inputs }: Formula, implied: Direction | null): boolean {
  if (tree instanceof Mistake) return false;
  const subtracted = tree.kind === 'operation' && tree.operator === '-' ? tree.right : tree.kind === 'negation' && tree;
  if (subtracted && termsIn(subtracted).some(({ kind }) => kind === 'column')) return true;
  return implied === 'higher' && inputs.some((input) => countsFaults(wordsOf(input.name)) !== 'no');
}

const REPORTS: Record<Mistake['kind'], (...problem: [Place, message: string, fix: string]) => Diagnostic> = {
  syntax: (...problem) => error('invalid-formula', ...problem),
  size: (...problem) => error('formula-too-large', ...problem),
  cycle: (...problem) => error('formula-cycle', ...problem),
  unit: (...problem) => error('unit-mismatch', ...problem),
  column: (...problem) => error('unknown-column', ...problem),
  conversion: (...problem) => warning('formula-converts-twice', ...problem),
};

/** A mistake with its line, and its place in the formula both counted and marked. */
export function formulaProblem(
  { name, text }: Formula,
  { index, message, fix, kind }: Mistake,
  source: Source,
): Diagnostic {
  const [from, to] = [Math.max(0, index - 30), index + 30];
  const marked = `${from > 0 ? '…' : ''}${text.slice(from, index)}▸${text.slice(index, to)}${to < text.length ? '…' : ''}`;
  const where = `In the formula of ${quote(name)}, at character ${index + 1} (${marked})`;
  return REPORTS[kind](placeOf(source, 'columns', name, 'formula'), `${where}: ${message}.`, fix);
}
