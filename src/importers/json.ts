import { countLineEnds } from '../tables/decode.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export interface JsonDocument {
  root: JsonObject;
  line: number;
  /** The objects in one of the root's arrays, each with its line. */
  entries(key: string): { entry: JsonObject; line: number }[];
  /** Lines inside the document that are not JSON: something else printed them meanwhile. */
  strayLines: number[];
}

/** Text that starts as a JSON object, but does not end as one. */
export interface BrokenJson {
  text: string;
  line: number;
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const arrayOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const numberOf = (value: unknown): number | null => (typeof value === 'number' ? value : null);
export const textOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

// The group catches what C, C++ and Python print for a number that JSON has no spelling for.
const TOKEN =
  /[ \t]*(?:[{}[\],:]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|-?\d+(?:\.\d+)?(?:e[-+]?\d+)?|true|false|null|([-+]?(?:nan(?:\(ind\))?|inf(?:inity)?))|\n)/iy;
// It parses as Infinity, so that a reader can tell such a value from one that is absent.
const NOT_FINITE = '1e999';

/** No report nests like this, and code that walks one would overflow the stack. */
const DEEPEST = 200;

interface Scan {
  end: number;
  /** Null if the object does not close. */
  json: string | null;
  entryLines: Map<string, number[]>;
  strayLines: number[];
}

/** Whether the brace at `at` cannot belong to the object that is open: it is misplaced, or undoes the indentation. */
const startsReport = (text: string, at: number, previous = ''): boolean =>
  !'[,:'.includes(previous) || /^\n\{\n {1,4}"/.test(text.slice(at - 1, at + 8));

/** Follows one object to its closing brace. */
function scanObject(text: string, start: number, firstLine: number): Scan {
  const tokens: string[] = [];
  const scan: Scan = { end: start, json: null, entryLines: new Map(), strayLines: [] };
  let [line, depth] = [firstLine, 0];
  let lines: number[] = [];
  // Where to go back to if the rest of this line is not JSON.
  let safe = { count: 0, depth: 0 };
  while (scan.end < text.length && depth < DEEPEST) {
    TOKEN.lastIndex = scan.end;
    const match = TOKEN.exec(text);
    if (!match) {
      if (line === firstLine || tokens[safe.count + 1] === ':') break;
      scan.strayLines.push(line);
      [tokens.length, depth] = [safe.count, safe.depth];
      const lineEnd = text.indexOf('\n', scan.end);
      scan.end = lineEnd < 0 ? text.length : lineEnd;
      continue;
    }
    const token = match[1] ? NOT_FINITE : match[0].replace(/^[ \t]+/, '');
    // The next report starts here, so this one was cut short.
    if (token === '{' && depth > 0 && startsReport(text, scan.end, tokens.at(-1))) break;
    scan.end = TOKEN.lastIndex;
    if (token === '\n') {
      line++;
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
    if (depth === 0) return { ...scan, json: tokens.join(' ') };
    if (token === '}' && safe.count === tokens.length - 1) safe = { count: tokens.length, depth };
  }
  return scan;
}

function parseObject(json: string | null): JsonObject | null {
  try {
    return json === null ? null : objectOf(JSON.parse(json));
  } catch {
    return null;
  }
}

/** Every JSON object in `text`, whatever lies between them. */
export function findJson(text: string): { documents: JsonDocument[]; broken: BrokenJson[] } {
  const documents: JsonDocument[] = [];
  const broken: BrokenJson[] = [];
  const opening = /\{\s*"/g;
  let [counted, line] = [0, 1];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    [counted, line] = [match.index, line + countLineEnds(text.slice(counted, match.index))];
    const first = line;
    const { end, json, entryLines, strayLines } = scanObject(text, match.index, first);
    const root = parseObject(json);
    const entries: JsonDocument['entries'] = (key) =>
      arrayOf(root?.[key])
        .filter(isObject)
        .map((entry, index) => ({ entry, line: entryLines.get(`"${key}"`)?.[index] ?? first }));
    if (root) documents.push({ root, line: first, entries, strayLines });
    else broken.push({ text: text.slice(match.index, end), line: first });
    opening.lastIndex = Math.max(end, match.index + 1);
  }
  return { documents, broken };
}
