/** A position in a hub. `file` is relative to the hub, with forward slashes; lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

export interface Diagnostic extends Place {
  severity: 'error' | 'warning';
  /** Stable and kebab-case; `docs/diagnostics.md` lists them all. */
  code: string;
  /** What is wrong. */
  message: string;
  /** What to do about it. */
  fix: string;
}

const withSeverity =
  (severity: Diagnostic['severity']) =>
  (code: string, { file, line }: Place, message: string, fix: string): Diagnostic => ({
    severity,
    code,
    file,
    line,
    message,
    fix,
  });

export const error = withSeverity('error');
export const warning = withSeverity('warning');

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error';

/** Ends one piece of work, such as a figure or a claim. `attempt` turns it back into a value. */
export class Problem extends Error {
  /** Empty where the cause has been reported already. */
  readonly diagnostics: Diagnostic[];

  constructor(...diagnostics: Diagnostic[]) {
    super(diagnostics.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n'));
    this.diagnostics = diagnostics;
  }
}

/** Runs `work`; if it ends in a Problem, adds that to `diagnostics` and returns null. */
export function attempt<T>(diagnostics: Diagnostic[], work: () => T): T | null {
  try {
    return work();
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    diagnostics.push(...thrown.diagnostics);
    return null;
  }
}

function byPlace(a: Place, b: Place): number {
  if (a.file === b.file) return a.line - b.line;
  return a.file < b.file ? -1 : 1;
}

/** Drops repeats, of which an error outranks a warning, and orders by file and line. */
export function tidyDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map<string, Diagnostic>();
  for (const d of diagnostics) {
    const key = `${d.file}:${d.line}:${d.code}:${d.message}`;
    if (isError(d) || !unique.has(key)) unique.set(key, d);
  }
  return [...unique.values()].sort(byPlace);
}

/** Shows control characters as escapes, so that a label cannot move the cursor or start a line of its own. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** The plain form of a problem, the same on a terminal and in a browser. */
export const formatDiagnostic = ({ file, line, severity, code, message, fix }: Diagnostic): string =>
  `${printable(file)}:${line}: ${severity} ${code}: ${printable(message)}\n  fix: ${printable(fix)}`;
