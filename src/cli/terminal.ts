import { isAbsolute, relative, sep } from 'node:path';
import { printable } from '../base/diagnostics.ts';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

const isTerminal = (stream: NodeJS.WriteStream): boolean => stream.isTTY === true && process.env.TERM !== 'dumb';

/** Colours text that is bound for `stream`, if that is a terminal and NO_COLOR is not set. */
export const painterFor = (stream: NodeJS.WriteStream): Paint =>
  isTerminal(stream) && !process.env.NO_COLOR
    ? (style, text) => `\x1b[${STYLES[style]}m${text}\x1b[0m`
    : (_, text) => text;

let showsProgress = false;

/** Says on a terminal what is going on, until the next output replaces it. */
export function progress(text: string): void {
  if (!isTerminal(process.stderr) || process.env.NO_COLOR) return;
  process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
  showsProgress = true;
}

function writeLine(stream: NodeJS.WriteStream, text: string): void {
  if (showsProgress) process.stderr.write('\r\x1b[K');
  showsProgress = false;
  stream.write(`${text}\n`);
}

/** A command's result, on standard output. Pass users' text through `printable` first. */
export const print = (text: string): void => writeLine(process.stdout, text);

/** Problems and remarks, on standard error. Pass users' text through `printable` first. */
export const printAside = (text: string): void => writeLine(process.stderr, text);

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

let here = '.';

/** Notes the shell's folder as a command starts, since Astro then runs in a folder of its own. */
export function noteShellFolder(): void {
  here = process.cwd();
}

/** A path as the shell can open it: from here if it lies below, else whole. */
export function shownPath(path: string): string {
  const fromHere = relative(here, path);
  return printable(fromHere.split(sep)[0] === '..' || isAbsolute(fromHere) ? path : fromHere || '.');
}
