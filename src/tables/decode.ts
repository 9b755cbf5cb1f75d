import { type Diagnostic, error, Problem } from '../base/diagnostics.ts';
import { findForeignFormat } from './file-kinds.ts';
import { guessEncoding, type LegacyGuess, unclearEncoding } from './guess-encoding.ts';

/** Large files are decoded piece by piece, so that their text is never in memory as a whole. */
const CHUNK_BYTES = 1 << 16;
const SAMPLE_BYTES = 4096;
const LF = 10;
const CR = 13;
const ESC = 27;

const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

/** How many lines end before `end`, from `start` on. */
export function countLineEnds(text: string, start = 0, end = text.length): number {
  let count = 0;
  for (let at = text.indexOf('\n', start); at >= 0 && at < end; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** UTF-16 shows by its BOM, or else by the zero in every other byte of digits, separators and line ends. */
function utf16Of(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (!bytes.subarray(0, SAMPLE_BYTES).includes(0)) return null;
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  const isAscii = (byte = 0): boolean => byte === 9 || byte === LF || (byte >= CR && byte < 127);
  let little = 0;
  let big = 0;
  for (let at = 0; at < pairs * 2; at += 2) {
    if (bytes[at + 1] === 0 && isAscii(bytes[at])) little++;
    if (bytes[at] === 0 && isAscii(bytes[at + 1])) big++;
  }
  if (Math.max(little, big) <= Math.max(1, pairs / 5)) return null;
  return little > big ? 'utf-16le' : 'utf-16be';
}

/** Where a chunk ends: after a line if it can, and never inside a character. */
function chunkEnd(bytes: Uint8Array, start: number): number {
  let end = start + CHUNK_BYTES;
  if (end >= bytes.length) return bytes.length;
  const chunk = bytes.subarray(start, end);
  const lastLine = chunk.lastIndexOf(LF);
  // No encoding has a byte below the digits inside a character.
  const last = lastLine >= 0 ? lastLine : chunk.findLastIndex((byte) => byte < 0x30);
  if (last >= 0) return start + last + 1;
  for (let back = 0; back < 3 && ((bytes[end] ?? 0) & 0xc0) === 0x80; back++) end--;
  return end;
}

/** An encoding that announces itself. */
function markedEncodingOf(bytes: Uint8Array): string | null {
  const shiftsToKanji = (byte: number, at: number): boolean =>
    byte === ESC && bytes[at + 1] === 0x24 && bytes[at + 2] === 0x42;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  return utf16Of(bytes) ?? (sample.includes(ESC) && sample.some(shiftsToKanji) ? 'iso-2022-jp' : null);
}

function utf8Of(bytes: Uint8Array): string | null {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return null;
  }
}

function* rawChunks(bytes: Uint8Array, onGuess: (guess: LegacyGuess) => void): Generator<string> {
  const encoding = markedEncodingOf(bytes);
  const marked = encoding && new TextDecoder(encoding);
  let legacy: LegacyGuess | undefined;
  for (let start = 0; start < bytes.length; ) {
    const end = marked ? start + CHUNK_BYTES : chunkEnd(bytes, start);
    const piece = bytes.subarray(start, end);
    const text = marked ? marked.decode(piece, { stream: end < bytes.length }) : utf8Of(piece);
    if (text === null && !legacy) {
      legacy = guessEncoding(bytes, start);
      onGuess(legacy);
    }
    yield text ?? legacy?.decode(piece) ?? '';
    start = end;
  }
}

function refuseBinary(text: string, file: string, line: number): void {
  const nul = text.indexOf('\0');
  const sample = line === 1 ? text.slice(0, SAMPLE_BYTES) : '';
  // Backspace to carriage return, and escape, are at home in a terminal's output.
  const controls = sample.match(/[^\b-\r\P{Cc}]/gu)?.filter((char) => char !== '\x1b').length ?? 0;
  if (nul < 0 && controls <= 1 + sample.length / 25) return;
  throw new Problem(
    error(
      'binary-file',
      { file, line: line + countLineEnds(text, 0, nul) },
      `The file is binary or damaged: it holds ${nul < 0 ? 'control characters' : 'a NUL byte'}.`,
      'Export it again as plain text, in UTF-8.',
    ),
  );
}

/** A piece of a file's text, and the line on which it starts. */
export interface Chunk {
  text: string;
  line: number;
}

/**
 * The text of a file in pieces, with `\n` for every line end and no BOM. Throws a Problem if it is no text. If it
 * reads as well in another encoding, `doubts` gets a warning.
 */
export function* decodeChunks(bytes: Uint8Array, file: string, doubts?: Diagnostic[]): Generator<Chunk> {
  const foreign = findForeignFormat(bytes, file);
  if (foreign) throw new Problem(foreign);
  let line = 1;
  let heldBack = '';
  const unclear: Diagnostic[] = [];
  for (const raw of rawChunks(bytes, (guess) => unclear.push(...unclearEncoding(guess, file)))) {
    const joined = heldBack + raw;
    // The line feed that belongs to a final carriage return may open the next piece.
    heldBack = joined.endsWith('\r') ? '\r' : '';
    const text = (heldBack ? joined.slice(0, -1) : joined).replace(/\r\n?/g, '\n').replaceAll('\ufeff', '');
    refuseBinary(text, file, line);
    doubts?.push(...unclear.splice(0));
    yield { text, line };
    line += countLineEnds(text);
  }
  if (heldBack) yield { text: '\n', line };
}

/** A file's text, from UTF-8, UTF-16 or a legacy encoding. Throws a Problem if it is no text. */
export const decodeText = (bytes: Uint8Array, file: string, doubts?: Diagnostic[]): string =>
  Array.from(decodeChunks(bytes, file, doubts), (chunk) => chunk.text).join('');

/** The first marker of an unresolved merge. `=======` alone is none, since it also underlines a heading. */
export function findMergeMarker(text: string, file: string, firstLine = 1): Diagnostic | null {
  if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return null;
  const at = text.search(/^(?:<{7}|>{7})(?: |$)/m);
  if (at < 0) return null;
  return error(
    'merge-conflict',
    { file, line: firstLine + countLineEnds(text, 0, at) },
    'The file holds the markers of an unresolved merge conflict.',
    'Keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>> lines.',
  );
}
