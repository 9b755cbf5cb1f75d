import { type Diagnostic, Problem } from '../../base/diagnostics.ts';
import { findForeignFormat } from '../../tables/file-kinds.ts';
import type { Sheet } from '../../tables/workbook.ts';

const opened = new WeakMap<Uint8Array, Sheet[] | Problem>();

/** Whether a file is a zipped workbook. The older .xls is not, nor is an .xlsx with a password. */
export const isWorkbook = (bytes: Uint8Array, file: string): boolean =>
  bytes[0] === 0x50 && findForeignFormat(bytes, file)?.code === 'spreadsheet-file';

/** Unpacks a zip archive ahead of reading, which is synchronous. Only this loads the library. */
export async function loadWorkbook(bytes: Uint8Array): Promise<void> {
  if (!isWorkbook(bytes, '.xlsx') || opened.has(bytes)) return;
  const { openWorkbook } = await import('../../tables/workbook.ts');
  const kept = (thrown: unknown): Problem => {
    if (thrown instanceof Problem) return thrown;
    throw thrown;
  };
  opened.set(bytes, await openWorkbook(bytes, '').catch(kept));
}

/** Throws a Problem if the workbook could not be opened. */
export function sheetsOf(bytes: Uint8Array, file: string): Sheet[] {
  const sheets = opened.get(bytes);
  if (!sheets) throw new Error('The workbook is not loaded: await loadReaders() on the file first.');
  if (sheets instanceof Problem)
    throw new Problem(...sheets.diagnostics.map((found): Diagnostic => ({ ...found, file })));
  return sheets;
}
