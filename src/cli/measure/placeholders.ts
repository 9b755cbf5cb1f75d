import { distance } from 'fastest-levenshtein';
import { unique } from '../../base/collections.ts';
import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { nearest } from '../../base/suggest.ts';
import { columnKey, listOf } from '../../base/text.ts';
import { placeOf, type Source } from '../../model/source.ts';

/** Stands for a file that the command writes its results to, unless a column has that name. */
export const OUTPUT = 'output';

// `{{name}}`, else `{name}`. A shell's or JavaScript's `${name}` is neither.
const BRACES = /\{(\{[\p{L}_][\p{L}\p{N}_-]*\})\}|(?<!\$)\{([^{}\s](?:[^{}]*[^{}\s])?)\}/gu;
const NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
const SCRIPT = /[\s();]|%\{/;

const named = (typed: string, known: readonly string[]): string | undefined =>
  known.find((name) => columnKey(name) === columnKey(typed));

/** In a script, `{print}` and `{time_ms}` are its own, and only a name that is nearly a parameter's is a slip. */
function isSlip(typed: string, argument: string, known: readonly string[]): boolean {
  if (!NAME.test(typed)) return false;
  if (!SCRIPT.test(argument)) return true;
  const letters = (name: string): string => [...columnKey(name)].sort().join('');
  const isNear = (name: string): boolean =>
    distance(columnKey(name), columnKey(typed)) <= 1 || letters(name) === letters(typed);
  return typed.length > 3 && known.some(isNear);
}

/** The names of `known` that the command has placeholders for. Throws a Problem at any other placeholder. */
export function placeholdersIn(command: readonly string[], known: readonly string[], source: Source): string[] {
  const problems: Diagnostic[] = [];
  const used = command.flatMap((argument, index) =>
    [...argument.matchAll(BRACES)].flatMap(([, , typed]) => {
      if (typed === undefined) return [];
      const name = named(typed, [...known, OUTPUT]);
      if (name === undefined && isSlip(typed, argument, known)) {
        const match = nearest(typed, [...known, OUTPUT]);
        const choices =
          known.length > 0 ? `Use one of ${listOf(known.map((one) => `{${one}}`))}.` : 'List it under "parameters".';
        const fix = `${match === null ? choices : `Did you mean {${match}}?`} For the braces themselves, write {{${typed}}}.`;
        const place = placeOf(source, 'measure', 'command', index);
        problems.push(error('unknown-placeholder', place, `{${typed}} is neither a parameter nor the key.`, fix));
      }
      return name !== undefined && known.includes(name) ? name : [];
    }),
  );
  if (problems.length > 0) throw new Problem(...problems);
  return unique(used);
}

/** The command with `values` in place. Each argument stays one argument, and a value is never read again. */
export const filledIn = (command: readonly string[], values: ReadonlyMap<string, string>): string[] =>
  command.map((argument) =>
    argument.replace(BRACES, (whole, escaped?: string, typed = '') => {
      const name = named(typed, [...values.keys()]);
      return escaped ?? (name === undefined ? whole : (values.get(name) ?? whole));
    }),
  );
