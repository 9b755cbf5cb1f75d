import { type Diagnostic, isError, warning } from '../base/diagnostics.ts';
import { type ImportOptions, importResults } from './import.ts';
import type { Imported } from './imported.ts';
import { mixedFiles } from './mixed-files.ts';

export interface InputFile {
  /** The name for messages. A tool that names no benchmark gets its scenario from it. */
  file: string;
  bytes: Uint8Array;
  /** Columns to give each of its rows. */
  set?: ImportOptions['set'];
}

const saysEmpty = ({ code }: Diagnostic): boolean => code === 'empty-file' || code === 'no-rows';

/** The files of one run, by name. An empty one is only a warning, so long as another has results. */
export function importSeveral(
  inputs: readonly InputFile[],
  options: Omit<ImportOptions, 'file'>,
): { parts: Map<string, Imported>; diagnostics: Diagnostic[] } {
  const results = inputs.map(({ bytes, ...own }) => ({ ...own, ...importResults(bytes, { ...options, ...own }) }));
  const parts = new Map<string, Imported>();
  for (const { file, imported } of results) {
    // Files from two folders may come to a browser under one name.
    if (imported) parts.set(parts.has(file) ? `${file} (${parts.size + 1})` : file, imported);
  }
  const diagnostics = results.flatMap(({ file, diagnostics: found }) => {
    const errors = found.filter(isError);
    if (parts.size === 0 || errors.length === 0 || !errors.every(saysEmpty)) return found;
    const message = 'The file holds no results, so the run is made of the others.';
    return warning(
      'import-empty-file',
      { file, line: 1 },
      message,
      'See whether its benchmark failed, or leave it out.',
    );
  });
  return { parts, diagnostics: [...diagnostics, ...mixedFiles(parts)] };
}
