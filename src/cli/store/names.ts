import { UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';

const LONGEST_BYTES = 200;

const FAULTS: [RegExp, string][] = [
  [/^$/, 'is empty'],
  [/[/\\]/, 'holds a slash'],
  [/^(?:\.|~\$)/, 'would be a hidden file, or lie outside its folder'],
  [/[\p{Cc}<>:"|?*]|^\s|[\s.]$/u, 'has a character that some systems do not allow there'],
  [/^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i, 'is reserved on Windows'],
  [/\.(?:csv|tsv|jsonl|ndjson|ya?ml)$/i, "ends in a file's extension"],
];

/** A dataset's or a run's name in composed form. Throws unless it is a plain file name on every system. */
export function checkedName(typed: string, what: 'dataset' | 'run'): string {
  const name = typed.normalize('NFC');
  let fault = FAULTS.find(([pattern]) => pattern.test(name))?.[1];
  if (Buffer.byteLength(name) > LONGEST_BYTES) fault = `is longer than ${LONGEST_BYTES} bytes`;
  if (what === 'run' && name === 'latest') fault = 'stands for the newest run';
  if (fault === undefined) return name;
  throw new UsageError(
    `The ${what} name ${quote(name)} ${fault}.`,
    `Use a plain name, such as ${what === 'run' ? '2026-08-04 or v1.2' : 'http or sort-speed'}.`,
  );
}

const sameButForCase = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Throws if `name` and one of `known` would be one file on a disk that ignores case. */
export function refuseCaseClash(name: string, known: readonly string[], what: 'dataset' | 'run'): void {
  const twin = known.includes(name) ? undefined : known.find((other) => sameButForCase(other, name));
  if (twin === undefined) return;
  throw new UsageError(
    `The ${what} name ${quote(name)} differs from ${quote(twin)} only in case, which some disks ignore.`,
    `Write ${quote(twin)}, or choose another name.`,
  );
}

/** The local date, as YYYY-MM-DD. */
export function today(now = new Date()): string {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A run's name after its commit, in git's short form. */
export const commitRunId = ({ commit = '' }: { commit?: string }): string | undefined =>
  /^[0-9a-f]{7,}$/i.test(commit) ? commit.slice(0, 7) : undefined;

/** `wanted`, or the first of `wanted-2`, `wanted-3` and so on that no run has. */
export function freeRunId(wanted: string, taken: readonly string[]): string {
  for (let count = 1; ; count++) {
    const id = count === 1 ? wanted : `${wanted}-${count}`;
    if (!taken.some((other) => sameButForCase(other, id))) return id;
  }
}
