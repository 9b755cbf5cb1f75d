import { attempt, error, type Place, Problem } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import { countLineEnds } from '../tables/decode.ts';
import { loadJsonReaders } from './general/json-readers.ts';
import { loadWorkbook } from './general/workbooks.ts';
import { GENERAL_FORMATS } from './imported.ts';
import { findJson } from './json.ts';
import { logText, telltalePart } from './log-text.ts';
import { load, readerOf } from './readers.ts';
import type { Tool } from './tool.ts';
import { TOOLS } from './tools/all.ts';

export const FORMATS: readonly string[] = [...TOOLS.map(({ format }) => format), ...GENERAL_FORMATS];

const PLAIN_ALIASES = new Map([
  ['csv', 'csv'],
  ['tsv', 'csv'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['jsonlines', 'jsonl'],
  ['json', 'json'],
  ['markdown', 'markdown'],
  ['md', 'markdown'],
  ['xlsx', 'xlsx'],
  ['excel', 'xlsx'],
]);

export interface Detected {
  format: string;
  /** Null for plain CSV and JSON Lines. */
  tool: Tool | null;
}

const bare = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');

/** The format that a name or an alias stands for. Throws a Problem at `place` if there is none. */
export function formatNamed(format: string, place: Place): Detected {
  const tool = TOOLS.find((known) =>
    [known.format, ...(known.aliases ?? [])].some((name) => bare(name) === bare(format)),
  );
  const known = tool?.format ?? PLAIN_ALIASES.get(bare(format));
  if (known) return { format: known, tool: tool ?? null };
  const message = `There is no format ${quote(format)}.`;
  throw new Problem(error('import-unknown-format', place, message, suggest(format, FORMATS, 'formats')));
}

/** Loads the readers that a file may need, and no others. Await it before `detect` or anything that imports. */
export async function loadReaders(bytes: Uint8Array, format?: string): Promise<void> {
  await Promise.all([loadWorkbook(bytes), loadJsonReaders(bytes)]);
  // What is wrong with the file or the name is reported when it is read.
  const text = attempt([], () => logText(telltalePart(bytes), '')) ?? '';
  const named = format === undefined ? null : attempt([], () => formatNamed(format, { file: '', line: 1 }).tool);
  await load(TOOLS.filter((tool) => tool === named || tool.sign.test(text) || tool.textSign?.test(text)));
}

/** Whether `text` holds a report of this tool, whole or not. */
export function holdsOutput(tool: Tool, text: string): boolean {
  if (tool.textSign?.test(text)) return true;
  if (!tool.sign.test(text)) return false;
  const reader = readerOf(tool);
  if (!('owns' in reader)) return true;
  const { documents, broken } = findJson(text);
  return documents.some(({ root }) => reader.owns(root)) || broken.some((part) => tool.sign.test(part.text));
}

/** Throws if `text` is a tool's output in a form that is not read. As a plain table, it would give wrong numbers. */
function refuseUnread(text: string, file: string): void {
  for (const { format, unread, recipe } of TOOLS) {
    const at = unread ? text.search(unread) : -1;
    if (at < 0) continue;
    const place = { file, line: 1 + countLineEnds(text, 0, at) };
    const message = `This is output of ${format} in a form that perfhub does not read.`;
    throw new Problem(error('import-unread-output', place, message, `Run \`${recipe}\`, and import that file.`));
  }
}

export const plainFormatOf = (bytes: Uint8Array, file: string): Detected => ({
  format: /^\s*(?:\{|\[\s*\{)/.test(logText(bytes.subarray(0, 1 << 16), file)) ? 'jsonl' : 'csv',
  tool: null,
});

/** The format that was asked for, else the one that the text shows. Throws a Problem. */
export function detect(bytes: Uint8Array, file: string, format: string | undefined): Detected {
  if (format !== undefined) return formatNamed(format, { file, line: 1 });
  const text = logText(telltalePart(bytes), file);
  const tool = TOOLS.find((candidate) => holdsOutput(candidate, text));
  if (tool) return { format: tool.format, tool };
  refuseUnread(text, file);
  return plainFormatOf(bytes, file);
}
