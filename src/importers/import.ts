import { attempt, type Diagnostic, isError } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import type { ReadOptions } from '../tables/table.ts';
import { detect } from './detect.ts';
import { DEFAULT_KEY, type Imported, promoteSettings } from './imported.ts';
import { importPlain } from './plain.ts';
import { readTool } from './read-tool.ts';
import { setColumn } from './set-columns.ts';

export { FORMATS, loadReaders } from './detect.ts';

export interface ImportOptions extends ReadOptions {
  /** One of `FORMATS`, or an alias; detected if left out. */
  format?: string | undefined;
  /** Columns to give every row. */
  set?: Map<string, string> | undefined;
  /** The file whose name stands in where a tool names no benchmark; `file` by default. */
  namedAfter?: string | undefined;
  /** The name of the key column; `scenario_id` by default. */
  key?: string | undefined;
  /** The dataset's declared parameters, which a plain table cannot tell by itself. */
  parameters?: readonly string[] | undefined;
}

export interface ImportResult {
  /** Null when `diagnostics` holds an error. */
  imported: Imported | null;
  diagnostics: Diagnostic[];
}

/** `results/sync.txt` is `sync`. Standard input has no name. */
function nameOfFile(file: string): string | null {
  const base = file.split(/[/\\]/).at(-1) ?? '';
  if (/^(?:-|<?stdin>?|standard input)?$/i.test(base)) return null;
  return base.replace(/(?<=.)\.[a-z][a-z0-9]*$/i, '');
}

/** Reads a tool's output, or a plain table, into one row a round. */
export function importResults(bytes: Uint8Array, options: ImportOptions): ImportResult {
  const { file, namedAfter = file, key = DEFAULT_KEY } = options;
  const [, setKey] = [...(options.set ?? [])].find(([name]) => columnKey(name) === columnKey(key)) ?? [];
  const diagnostics: Diagnostic[] = [];
  const imported = attempt(diagnostics, () => {
    const { format, tool, text } = detect(bytes, file, options.format);
    let found = tool
      ? readTool(tool, text, file, { key, unnamed: setKey ?? nameOfFile(namedAfter) ?? format }, diagnostics)
      : importPlain(bytes, { ...options, format, key }, diagnostics);
    for (const pair of options.set ?? []) found = setColumn(found, pair, file, diagnostics);
    return promoteSettings(found);
  });
  return { imported: diagnostics.some(isError) ? null : imported, diagnostics };
}
