import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type ImportOptions, importResults } from '../../src/importers/import.ts';
import type { Cell, Imported } from '../../src/importers/imported.ts';
import '../support/readers.ts';

const ROOT = fileURLToPath(new URL('../fixtures/tool-output/', import.meta.url));

/** Every file in a tool's folder, as `tool/name`. */
export const FIXTURES = readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.includes('/'))
  .sort();
export const READABLE = FIXTURES.filter((path) => !/\.expected\.|\/console\./.test(path));

export const fixture = (path: string): string => readFileSync(ROOT + path, 'utf8');

export const attemptImport = (text: string, options: Partial<ImportOptions> = {}) =>
  importResults(new TextEncoder().encode(text), { file: 'results.txt', ...options });

export const recordsOf = ({ header, rows }: Imported): Record<string, Cell>[] =>
  rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at] ?? null])));

/** Imports text that must be readable. */
export function read(text: string, options: Partial<ImportOptions> = {}) {
  const { imported, diagnostics } = attemptImport(text, options);
  if (!imported) throw new Error(JSON.stringify(diagnostics));
  const records = recordsOf(imported);
  const pick = (...names: string[]) => records.map((record) => names.map((name) => record[name]));
  return { ...imported, imported, diagnostics, records, pick, codes: diagnostics.map(({ code }) => code) };
}
