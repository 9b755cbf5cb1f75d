import { unique } from '../base/collections.ts';
import { type Diagnostic, warning } from '../base/diagnostics.ts';
import { listOf, quote } from '../base/text.ts';
import { ENCODINGS, type Encoding, WESTERN } from './encodings.ts';

// Detectors that are made for prose give up on a table, whose few words are all the evidence. So each reading is
// priced here, in bits: a likely character is cheap, and one that no language would put there is dear.

const LF = 10;
const SAMPLE_WORDS = 300;
const SAMPLE_BYTES = 1 << 20;
/** Most legacy files are Western, so another reading starts this far behind. */
const HANDICAPS = { accents: 4, alphabet: 9, ideographs: 6 };
/** How much cheaper than every other a reading must be to be sure. */
const MARGIN = 4;

const COMMON_SIGNS = /[\u00a0µ°±€×–—‘’“”„«»²³£§·…№]/;
/** A language's own letters, as people string them together to try them out. */
const WESTERN_RUN = /^(?:[åäöüß]+|[æøå]+|[éèêàç]+|[áéíóúñ]+)$/i;
const CJK_SIGNS = /[\u3000-\u303f\uff01-\uff5e・]/;
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
// Windows-1252 from 0x80 to 0x9f, which some versions of Node decode as control characters.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export interface LegacyGuess {
  decode(bytes: Uint8Array): string;
  /** The likeliest first. More than one if the bytes do not settle it. */
  readings: { encoding: Encoding; example: string }[];
  /** Of the first line that is not UTF-8. */
  line: number;
}

function decodeAs({ label }: Encoding, bytes: Uint8Array): string {
  const text = new TextDecoder(label).decode(bytes);
  if (label !== WESTERN.label) return text;
  return text.replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252.charAt(char.charCodeAt(0) - 0x80));
}

const isAsciiLetter = (char: string): boolean => /[a-z]/i.test(char);
const isForeign = (char: string): boolean => char > '\x7f';

/** What a character outside ASCII costs, between its neighbours. */
function bitsOf(char: string, before: string, after: string, { kind, common, script }: Encoding): number {
  const touchesLatin = isAsciiLetter(before) || isAsciiLetter(after);
  if (/[\p{C}\ufffd]/u.test(char) && char !== '\u00ad') return 40;
  if (COMMON_SIGNS.test(char)) {
    const isInWord = /\p{L}/u.test(before) && /\p{L}/u.test(after) && !/[’\u00a0–—]/.test(char);
    const closesFirst = before === '' && /[”»’]/.test(char) && after !== '';
    return 7 + (isInWord || closesFirst ? 9 : 0) + (kind !== 'ideographs' && /[^\0-\x7f\p{L}]/u.test(before) ? 6 : 0);
  }
  if (kind === 'ideographs') {
    const bits = common.includes(char) || CJK_SIGNS.test(char) ? 8 : script.test(char) ? 14 : 22;
    return bits + (/[a-z]/.test(before) || /[a-z]/.test(after) ? 5 : 0);
  }
  if (!script.test(char)) return /\p{L}/u.test(before + after) ? 17 : 12;
  const lower = char.toLowerCase();
  const rank = Math.max(common.indexOf(lower), common.indexOf(char));
  const isCapital = lower !== char;
  // A final form ends a word, and a capital begins one.
  const forCase =
    /[ךםןףץς]/.test(char) && after !== '' ? 10 : /\p{Ll}/u.test(before) && isCapital ? 10 : isCapital ? 2 : 0;
  if (kind === 'accents') {
    const bits = rank < 0 ? 13 : rank < common.length * 0.7 ? 6 : 8;
    return bits + forCase + (isForeign(before) ? (isForeign(after) ? 8 : 3) : 0);
  }
  return (rank < 0 ? 11 : 3.5 + (4 * rank ** 2) / common.length ** 2) + forCase + (touchesLatin ? 8 : 0);
}

function priceOf(word: string, encoding: Encoding): number {
  if (encoding === WESTERN && WESTERN_RUN.test(word)) return word.length * 6;
  return [...word].reduce((bits, char, at, chars) => {
    if (!isForeign(char)) return bits + (/[@[\\\]^`{|}~]/.test(char) ? 10 : 5);
    return bits + bitsOf(char, chars[at - 1] ?? '', chars[at + 1] ?? '', encoding);
  }, 0);
}

/** The distinct words with a byte outside ASCII, from the lines that are not UTF-8; and where the first one is. */
function sampleOf(bytes: Uint8Array, from: number): { words: Uint8Array[]; first: number } {
  const words = new Map<string, Uint8Array>();
  let first = -1;
  for (let start = from; start < bytes.length && start < from + SAMPLE_BYTES && words.size < SAMPLE_WORDS; ) {
    const line = bytes.subarray(start, Math.min(bytes.indexOf(LF, start) + 1 || bytes.length, start + SAMPLE_BYTES));
    if (utf8.decode(line).includes('\ufffd')) {
      if (first < 0) first = start;
      for (let at = 0, wordStart = 0; at <= line.length && words.size < SAMPLE_WORDS; at++) {
        if ((line[at] ?? 0) >= 0x40) continue;
        const word = line.subarray(wordStart, Math.min(at, wordStart + 200));
        if (word.some((byte) => byte > 0x7f)) words.set(word.join(), word);
        wordStart = at + 1;
      }
    }
    start += line.length;
  }
  return { words: [...words.values()], first };
}

/** Each line decides for itself whether it is UTF-8, since joined files may differ. */
function decodeLines(bytes: Uint8Array, encoding: Encoding): string {
  const legacy = decodeAs(encoding, bytes).replace(/^ï»¿/gm, '').split('\n');
  // Two bytes of an ideograph may be a valid accented letter in UTF-8 by chance.
  const isUtf8 = (line: string): boolean =>
    !line.includes('\ufffd') && (encoding.kind !== 'ideographs' || /[\u0800-\uffff]/.test(line));
  return utf8
    .decode(bytes)
    .split('\n')
    .map((line, index) => (isUtf8(line) ? line : legacy[index]))
    .join('\n');
}

/** The encoding of a file that stops being UTF-8 somewhere after `from`. */
export function guessEncoding(bytes: Uint8Array, from: number): LegacyGuess {
  const { words, first } = sampleOf(bytes, from);
  const sample = Uint8Array.from(words.flatMap((word) => [...word, LF]));
  const priced = ENCODINGS.map((encoding) => {
    const read = decodeAs(encoding, sample).split('\n');
    const bits = read.reduce(
      (sum, word) => sum + priceOf(word, encoding),
      encoding === WESTERN ? 0 : HANDICAPS[encoding.kind],
    );
    return { encoding, read, bits };
  }).sort((a, b) => a.bits - b.bits);
  const close = priced.filter(({ bits }) => bits < (priced[0]?.bits ?? 0) + MARGIN);
  const western = close.find(({ encoding }) => encoding === WESTERN);
  const texts = unique(close.map(({ read }) => read.join()));
  // Among Latin readings only accents are at stake, and a tie goes to the usual one.
  const isWestern = western && (western === close[0] || close[0]?.encoding.kind === 'accents');
  const candidates = isWestern
    ? [western]
    : texts.flatMap((text) => close.find(({ read }) => read.join() === text) ?? []);
  const differing = Math.max(0, candidates[0]?.read.findIndex((word, at) => word !== candidates[1]?.read[at]) ?? 0);
  return {
    decode: (piece) => decodeLines(piece, (western ?? candidates[0])?.encoding ?? WESTERN),
    readings: candidates.map(({ encoding, read }) => ({ encoding, example: read[differing] ?? '' })),
    line: bytes.subarray(0, Math.max(0, first)).reduce((line, byte) => line + Number(byte === LF), 1),
  };
}

/** A warning, if the file reads as well in two encodings. */
export function unclearEncoding({ readings, line }: LegacyGuess, file: string): Diagnostic[] {
  const [first] = readings;
  if (!first || readings.length < 2) return [];
  const ways = readings.map(({ encoding, example }) => `${quote(example)} in ${encoding.name}`);
  const message = `The file is not UTF-8, and has too few words to tell its encoding: this line has ${listOf(ways)}.`;
  const fix = `Save it as UTF-8, for example with \`iconv -f ${first.encoding.label} -t utf-8\`.`;
  return [warning('unclear-encoding', { file, line }, message, fix)];
}
