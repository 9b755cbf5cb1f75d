import { error, type Place, Problem } from '../../base/diagnostics.ts';
import { columnKey, quote } from '../../base/text.ts';

/** Goes to a field, or through a list or a map. `column` takes the index or the key. */
export type Step = { kind: 'field'; key: string } | { kind: 'list' | 'map'; column: string | null };

const STEP = /\[([^[\]{}]*)\]|\{([^[\]{}]*)\}|\.?"((?:[^"\\]|\\.)*)"|\.?([^.[\]{}"]+)|\.(?=[[{])/y;
const FORM =
  'Write it as in "result[query][round]" or "tools{tool}.times[]". Put quotes around a key that holds . [ or {.';

/** The steps of a path such as `result[query][round]`. Throws a Problem at `place` if it is none. */
export function parseRowsPath(path: string, place: Place): Step[] {
  const refuse = (cause: string, fix = FORM): never => {
    throw new Problem(error('invalid-rows-path', place, `The path ${quote(path)} ${cause}.`, fix));
  };
  // As jq and JSONPath begin.
  const text = path.trim().replace(/^\$(?=$|[.[{])/, '');
  if (path.trim() === '') refuse('is empty');
  const steps: Step[] = [];
  for (let at = 0; at < text.length && text !== '.'; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const [, index, mapKey, quoted, bare] =
      STEP.exec(text) ?? refuse(`cannot be read from ${quote(text.slice(at))} on`);
    const key = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    const name = (index ?? mapKey)?.trim();
    if (key !== undefined) steps.push({ kind: 'field', key });
    if (name === undefined) continue;
    if (/^-?\d+$|^["']/.test(name)) {
      refuse(
        `picks the entry ${name}`,
        'Brackets go through every entry, and a name inside them makes a column: [round].',
      );
    }
    steps.push({ kind: index === undefined ? 'map' : 'list', column: name === '' || name === '*' ? null : name });
  }
  const names = columnsOf(steps).map(columnKey);
  const twice = names.find((name, at) => names.indexOf(name) < at);
  return twice ? refuse(`names the column ${quote(twice)} twice`, 'Give each bracket a name of its own.') : steps;
}

export const columnsOf = (steps: readonly Step[]): string[] =>
  steps.flatMap((step) => (step.kind === 'field' ? [] : (step.column ?? [])));

/** A path as it is typed. */
export function pathText(steps: readonly Step[]): string {
  const parts = steps.map((step, at) => {
    if (step.kind !== 'field') return step.kind === 'list' ? `[${step.column ?? ''}]` : `{${step.column ?? ''}}`;
    const key = /^[^.[\]{}"$\s](?:[^.[\]{}"]*[^.[\]{}"\s])?$/.test(step.key)
      ? step.key
      : `"${step.key.replace(/["\\]/g, '\\$&')}"`;
    return at === 0 ? key : `.${key}`;
  });
  return parts.join('') || '.';
}

/** The option that reads by a path, safe to paste into a shell. */
export function rowsOption(steps: readonly Step[]): string {
  const path = pathText(steps);
  return /["$`\\!]/.test(path) ? `--rows '${path.replaceAll("'", "'\\''")}'` : `--rows "${path}"`;
}
