import { readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Diagnostic, isError, printable } from '../base/diagnostics.ts';
import { countOf, shorten } from '../base/text.ts';
import { isWithin, nearestWith, wayTo } from '../load/paths.ts';
import { painterFor, printAside, shownPath } from './terminal.ts';

const LARGEST_QUOTED_FILE = 1_000_000;

function linesOf(path: string, root: string): string[] {
  try {
    // What a link leads to outside the hub must not reach a log.
    if (!isWithin(realpathSync(root), realpathSync(path))) return [];
    const found = statSync(path);
    if (!found.isFile() || found.size > LARGEST_QUOTED_FILE) return [];
    const text = readFileSync(path, 'utf8');
    return text.includes('\0') ? [] : text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
  } catch {
    // The problem may be that very file's absence.
    return [];
  }
}

const isInActions = (): boolean => process.env.GITHUB_ACTIONS === 'true';

/** A GitHub Actions workflow command, which shows the problem on its line of a pull request. */
function annotation({ severity, code, file, line, message, fix }: Diagnostic, root: string): string {
  const data = (text: string): string => printable(text).replaceAll('%', '%25');
  const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
  const whole = resolve(root, file);
  // GitHub looks for the path in the repository, which a job may have checked out into a folder.
  const path = wayTo(nearestWith(dirname(whole), '.git') ?? process.env.GITHUB_WORKSPACE ?? '.', whole);
  return `::${severity} file=${property(path)},line=${line},title=${code}::${data(message)}%0A${data(fix)}`;
}

/** Under GitHub Actions, annotates each problem. Its runner reads both streams, so standard output stays clean. */
export function annotate(diagnostics: readonly Diagnostic[], root: string): void {
  if (isInActions()) for (const diagnostic of diagnostics) printAside(annotation(diagnostic, root));
}

/** Prints problems as a compiler would, on standard error. Their files are found from `root`. */
export function printProblems(diagnostics: readonly Diagnostic[], root: string): void {
  const paint = painterFor(process.stderr);
  let source = { path: '', lines: [] as string[] };
  for (const { severity, code, file, line, message, fix } of diagnostics) {
    const path = resolve(root, file);
    if (source.path !== path) source = { path, lines: linesOf(path, root) };
    const excerpt = printable(shorten(source.lines[line - 1]?.replaceAll('\t', ' ').trim() ?? '', 160));
    const label = paint(severity === 'error' ? 'red' : 'yellow', `${severity} ${code}`);
    printAside(
      [
        `${paint('bold', `${shownPath(path)}:${line}`)}: ${label}: ${printable(message)}`,
        ...(excerpt === '' || excerpt === '---' ? [] : [paint('dim', `  ${line} | ${excerpt}`)]),
        `  ${paint('cyan', 'fix')}: ${printable(fix)}\n`,
      ].join('\n'),
    );
  }
  annotate(diagnostics, root);
}

/** `2 errors, 1 warning`, or `no problems`. */
export function tally(diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(isError).length;
  const warnings = diagnostics.length - errors;
  const parts = [errors > 0 && countOf(errors, 'error'), warnings > 0 && countOf(warnings, 'warning')];
  return parts.filter(Boolean).join(', ') || 'no problems';
}
