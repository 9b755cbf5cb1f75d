import Papa from 'papaparse';
import { decodeText } from './decode.ts';
import { tableFromRows } from './from-rows.ts';
import type { ReadOptions, ReadResult } from './table.ts';

export function readTable(bytes: Uint8Array, options: ReadOptions): ReadResult {
  const [header = [], ...rows] = Papa.parse<string[]>(decodeText(bytes, options.file), { skipEmptyLines: true }).data;
  return tableFromRows(header, rows, options);
}
