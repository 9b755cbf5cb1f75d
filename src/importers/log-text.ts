import type { Diagnostic } from '../base/diagnostics.ts';
import { decodeText } from '../tables/decode.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's codes start with the escape character
const TERMINAL_CODES = /\u001b\[[0-9;?]*[A-Za-z]/g;

/** What a CI service or a container runner starts every line of a log with. */
const PREFIXES = [
  // GitHub Actions (with job and step from `gh run view`), Azure Pipelines, GitLab (with its stream) and Kubernetes.
  /(?:[^\t\n]{1,200}\t[^\t\n]{1,200}\t)?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6,9}Z (?:[\da-f]{2}[OE][ +])?/,
  // Jenkins.
  /\[\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z\] /,
  /\d\d:\d\d:\d\d {1,2}/,
  // Docker Compose.
  /[\w.-]{1,80}[-_]\d{1,3} {1,40}\| /,
];
const PREFIX = new RegExp(`^(?:${PREFIXES.map(({ source }) => source).join('|')})`, 'gm');

/** A file's text without colour codes and a log's prefixes. Every line keeps its number. Throws a Problem. */
export const logText = (bytes: Uint8Array, file: string, doubts?: Diagnostic[]): string =>
  decodeText(bytes, file, doubts).replace(TERMINAL_CODES, '').replace(PREFIX, '').replaceAll('\u00a0', ' ');

const LINE_FEED = 10;
const TOP_BYTES = 1 << 19;
const PROBE_BYTES = 1 << 13;

/** The part of a file to search for signs. A long table is told by its top, but a log may hold results anywhere. */
export function telltalePart(bytes: Uint8Array): Uint8Array {
  if (bytes.length <= 2 * TOP_BYTES) return bytes;
  const lines = [1, 2, 3, 4].flatMap((quarter) => {
    const end = Math.floor((bytes.length * quarter) / 4);
    return new TextDecoder()
      .decode(bytes.subarray(end - PROBE_BYTES, end))
      .split('\n')
      .slice(1, -1);
  });
  const rows = lines.filter((line) => /[,;\t]./.test(line));
  return rows.length > 0.9 * lines.length ? bytes.subarray(0, bytes.lastIndexOf(LINE_FEED, TOP_BYTES) + 1) : bytes;
}
