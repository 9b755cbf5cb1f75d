import { countLineEnds } from '../tables/decode.ts';
import { CUT_SHORT, INVALID, type JsonFault, syntaxFault, unreadable } from './json-fault.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export interface JsonDocument {
  root: JsonObject;
  line: number;
  /** The objects in one of the root's arrays, each with its line. */
  entries(key: string): { entry: JsonObject; line: number }[];
  /** Lines inside the document that are not JSON: something else printed them meanwhile. */
  strayLines: number[];
  /** Whether it comes after another object in the same list. */
  follows: boolean;
  /** Its tokens with a space between them, in which a key may show twice. */
  source: string;
}

/** Text that starts as a JSON object, but does not end as one. */
export interface BrokenJson {
  text: string;
  line: number;
  fault: JsonFault;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const arrayOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
/** A script that passes a report on may put its numbers in quotes. */
export const numberOf = (value: unknown): number | null =>
  typeof value === 'number' || (typeof value === 'string' && /^-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/i.test(value))
    ? Number(value)
    : null;
export const numbersOf = (value: unknown): number[] => arrayOf(value).map((item) => numberOf(item) ?? Number.NaN);
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

// The group catches what C, C++ and Python print for a number that JSON has no spelling for.
const TOKEN =
  /[ \t]*(?:[{}[\],:]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|true|false|null|([-+]?(?:nan(?:\(ind\))?|inf(?:inity)?))|\n)/iy;
// It parses as Infinity, so that a reader can tell such a value from one that is absent.
const NOT_FINITE = '1e999';

/** An indented line of one word with a digit, or of a key and its value, is part of the report and no log message. */
const GARBLED_ENTRY = /^[ \t]+(?:(?=\S*\d)\S+|\S*".*:.*)$/;

/** No report nests like this, and code that walks one would overflow the stack. */
const DEEPEST = 200;

interface Scan {
  end: number;
  tokens: string[];
  /** For each line, how many tokens come before its end. */
  lineEnds: number[];
  /** Why the object does not close. */
  fault?: JsonFault;
  entryLines: Map<string, number[]>;
  strayLines: number[];
}

/** Whether the brace at `at` cannot belong to the object that is open: it is misplaced, or undoes the indentation. */
const startsReport = (text: string, at: number, previous = ''): boolean =>
  !'[,:'.includes(previous) || /^\n\{\n {1,4}"/.test(text.slice(at - 1, at + 8));

/** Follows one object to its closing brace. */
function scanObject(text: string, start: number, firstLine: number): Scan {
  const tokens: string[] = [];
  const scan: Scan = { end: start, tokens, lineEnds: [], entryLines: new Map(), strayLines: [] };
  let [line, depth] = [firstLine, 0];
  let lines: number[] = [];
  // Where to go back to if the rest of this line is not JSON.
  let safe = { count: 0, depth: 0 };
  while (scan.end < text.length && depth < DEEPEST) {
    TOKEN.lastIndex = scan.end;
    const match = TOKEN.exec(text);
    if (!match) {
      const lineEnd = text.indexOf('\n', scan.end);
      const end = lineEnd < 0 ? text.length : lineEnd;
      const fault = (): JsonFault => ({
        line,
        cause: lineEnd < 0 && !/[}\]]\s*$/.test(text.slice(-9)) ? CUT_SHORT : unreadable(text, scan.end),
      });
      if (line === firstLine || tokens[safe.count + 1] === ':') return { ...scan, fault: fault() };
      const whole = text.slice(text.lastIndexOf('\n', scan.end - 1) + 1, end);
      if (GARBLED_ENTRY.test(whole)) return { ...scan, fault: fault() };
      scan.strayLines.push(line);
      [tokens.length, depth] = [safe.count, safe.depth];
      scan.end = end;
      continue;
    }
    const token = match[1] ? NOT_FINITE : match[0].replace(/^[ \t]+/, '');
    // The next report starts here, so this one was cut short.
    if (token === '{' && depth > 0 && startsReport(text, scan.end, tokens.at(-1))) break;
    scan.end = TOKEN.lastIndex;
    if (token === '\n') {
      line++;
      scan.lineEnds.push(tokens.length);
      safe = { count: tokens.length, depth };
      continue;
    }
    if (token === '[' && depth === 1) {
      lines = [];
      scan.entryLines.set(tokens.at(-2) ?? '', lines);
    }
    if (token === '{' && depth === 2 && tokens.at(-1) !== ':') lines.push(line);
    tokens.push(token);
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') depth--;
    if (depth === 0) return scan;
    if (token === '}' && safe.count === tokens.length - 1) safe = { count: tokens.length, depth };
  }
  const cause = depth < DEEPEST ? CUT_SHORT : 'nests too deeply';
  return { ...scan, fault: { line: firstLine + scan.lineEnds.filter((count) => count < tokens.length).length, cause } };
}

function parseObject(json: string): JsonObject | null {
  try {
    return objectOf(JSON.parse(json));
  } catch {
    return null;
  }
}

const UNINDENTED = /\n(?![\s}\]])/g;
const NEXT_IN_LIST = /\s*(?:\]|(,)\s*(?=\{))/y;

/** Every JSON object in `text`, whatever lies between them. Those of a list at the top come one by one. */
export function findJson(text: string): { documents: JsonDocument[]; broken: BrokenJson[] } {
  const documents: JsonDocument[] = [];
  const broken: BrokenJson[] = [];
  const opening = /\{\s*"/g;
  let [counted, line] = [0, 1];
  // Where the open list starts, and where its next object is due.
  let list: { start: number; line: number; next: number } | null = null;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const before = text.slice(counted, match.index);
    [counted, line] = [match.index, line + countLineEnds(before)];
    const follows: boolean = list?.next === counted;
    if (!follows)
      list = before.trimEnd().endsWith('[')
        ? { start: counted - before.length + before.lastIndexOf('['), line, next: counted }
        : null;
    const first = line;
    const scan = scanObject(text, counted, first);
    const { end, entryLines, strayLines } = scan;
    const source = scan.fault ? '' : scan.tokens.join(' ');
    const root = parseObject(source);
    const entries: JsonDocument['entries'] = (key) =>
      arrayOf(root?.[key])
        .filter(isObject)
        .map((entry, index) => ({ entry, line: entryLines.get(`"${key}"`)?.[index] ?? first }));
    opening.lastIndex = Math.max(end, counted + 1);
    const addBroken = (fault: JsonFault): void => {
      // The rest goes with it: that may hold the tool's sign, and the objects in it are no reports.
      UNINDENTED.lastIndex = opening.lastIndex - 1;
      opening.lastIndex = Math.max(opening.lastIndex, UNINDENTED.exec(text)?.index ?? text.length);
      broken.push({ text: text.slice(list?.start ?? counted, opening.lastIndex), line: list?.line ?? first, fault });
    };
    if (root) documents.push({ root, line: first, entries, strayLines, follows, source });
    else addBroken(syntaxFault(scan.tokens, scan.lineEnds, first) ?? scan.fault ?? { line: first, cause: INVALID });
    if (!root || !list) continue;
    NEXT_IN_LIST.lastIndex = end;
    const next = NEXT_IN_LIST.exec(text);
    if (next?.[1]) list.next = NEXT_IN_LIST.lastIndex;
    const isCut = !next || (next[1] && !/^\{\s*"/.test(text.slice(list.next, list.next + 200)));
    const cause = /^\s*\{/.test(text.slice(end, end + 200)) ? 'lacks a comma at the end of this line' : CUT_SHORT;
    if (isCut) addBroken({ line: first + scan.lineEnds.length, cause });
  }
  return { documents, broken };
}

/** The documents of each run, for a tool that writes a run as a list. */
export function listsOf(documents: readonly JsonDocument[]): JsonDocument[][] {
  const lists: JsonDocument[][] = [];
  for (const document of documents) {
    if (!document.follows || lists.length === 0) lists.push([]);
    lists.at(-1)?.push(document);
  }
  return lists;
}
