import { unzipSync } from 'fflate';
import type { CellValue, Sheet as Worksheet } from 'hucre';
import { readXlsx } from 'hucre/xlsx';
import Papa from 'papaparse';
import { error, Problem } from '../base/diagnostics.ts';
import { shorten } from '../base/text.ts';
import { withoutTail } from '../base/units.ts';
import { MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, workbookTooLarge } from './limits.ts';
import { readTable } from './read.ts';
import type { ReadOptions, ReadResult } from './table.ts';

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** A line in a message is the sheet's row. */
  read(options: ReadOptions): ReadResult;
}

type DateSystem = '1900' | '1904';

// Deflate cannot do better than this.
const BEST_COMPRESSION = 1032;
const DAY_MS = 86_400_000;
// A spreadsheet counts days from one of these, and from the first it counts one of 1900 too many.
const DAY_ZERO = { 1900: Date.UTC(1899, 11, 31), 1904: Date.UTC(1904, 0, 1) };
const FALSE_LEAP_DAY = Date.UTC(1900, 2, 1);

/** Judges by the archive's directory before anything is unpacked. The library holds each part to its stated size. */
function refuseLarge(bytes: Uint8Array, file: string): void {
  let unpacked = 0;
  const sheets = unzipSync(bytes, {
    filter: ({ name, size, originalSize, compression }) => {
      if (compression !== 0 && size === 0 && !name.endsWith('/')) throw new Error(`${name} has no stated size`);
      unpacked += originalSize || size * BEST_COMPRESSION;
      if (unpacked > MAX_UNPACKED_BYTES) throw new Problem(workbookTooLarge(file));
      return name.endsWith('.xml');
    },
  });
  // Each row is filled up to its last cell, so a few far ones would cost gigabytes.
  let cells = 0;
  for (const xml of Object.values(sheets)) {
    let [width, height] = [0, 0];
    for (const [, letters = '', row] of new TextDecoder().decode(xml).matchAll(/\sr=["']([A-Z]{1,3})(\d+)/gi)) {
      width = Math.max(
        width,
        [...letters].reduce((sum, letter) => sum * 26 + (letter.charCodeAt(0) & 31), 0),
      );
      height = Math.max(height, Number(row));
    }
    cells += width * height;
  }
  if (cells > MAX_SHEET_CELLS) throw new Problem(workbookTooLarge(file));
}

/** A time without a day is a length of time. */
function dateText(date: Date, format: string, system: DateSystem): string {
  const time = date.getTime();
  if (Number.isNaN(time)) return '#VALUE!';
  if (time < DAY_ZERO[system] + DAY_MS || /\[[hms]+\]/i.test(format)) {
    const leap = system === '1900' && time >= FALSE_LEAP_DAY ? DAY_MS : 0;
    return `${(time - DAY_ZERO[system] + leap) / 1000} s`;
  }
  return date.toISOString().replace(/T00:00:00\.000Z$|\.000Z$|Z$/, '');
}

/** A number with all its digits, and with the percent sign or the unit that its format shows. */
function numberText(value: number, format: string, isPadded: boolean): string {
  const [shown = ''] = format.split(';');
  const bare = shown.replace(/"[^"]*"|\\.|\[[^\]]*\]|[_*]./g, '');
  const isPercent = bare.includes('%');
  const digits = String(withoutTail(isPercent ? value * 100 : value));
  const text = isPadded && /^-?[1-9]\d{0,2}\.\d{3}$/.test(digits) ? `${digits}0` : digits;
  if (isPercent) return `${text}%`;
  // Commas after the digits scale the number, and a condition picks among units: neither unit is the stored value's.
  const unit = /[0#],+\s*$/.test(bare) || /\[[<>=]/.test(shown) ? '' : /[0#]((?:"[^"]*"|\\.| )+)$/.exec(shown)?.[1];
  const word = unit?.replace(/["\\]/g, '').trim() ?? '';
  return /^[\p{L}%/]+$/u.test(word) && !/^[kKMGT]$/.test(word) ? `${text} ${word}` : text;
}

function cellsOf({ rows, cells, merges = [] }: Worksheet, system: DateSystem, isPadded: boolean): string[][] {
  const textOf = (value: CellValue, row: number, column: number): string => {
    const cell = cells?.get(`${row},${column}`);
    const format = cell?.style?.numFmt ?? '';
    if (typeof value === 'number') return numberText(value, format, isPadded);
    if (value instanceof Date) return dateText(value, format, system);
    // A formula that no spreadsheet program has worked out yet has no value.
    if (value === null) return cell?.formula === undefined ? '' : `=${cell.formula}`;
    return String(value).replace(/\s*[\n\r\t]\s*/g, ' ');
  };
  const texts = rows.map((values, row) => values.map((value, column) => textOf(value, row, column)));
  // A name that spans rows is that of each. A number of the results would count once for every row.
  const isResult = (value: CellValue | undefined): boolean => typeof value === 'number' && !Number.isInteger(value);
  let toFill = MAX_SHEET_CELLS;
  for (const { startRow, endRow, startCol } of merges) {
    if (isResult(rows[startRow]?.[startCol])) continue;
    for (let row = startRow + 1; row <= endRow && row < texts.length && toFill-- > 0; row++) {
      const below = texts[row];
      if (below && startCol < below.length) below[startCol] = texts[startRow]?.[startCol] ?? '';
    }
  }
  return texts;
}

/** Read as the sheet's export would be, since it too may have titles, a row of units, totals and notes. */
function readSheet(sheet: Worksheet, system: DateSystem, options: ReadOptions): ReadResult {
  // Text such as `4,250` needs a decimal mark, whose choice must not change a stored 1.234.
  const hasCommas = sheet.rows.some((row) => row.some((value) => typeof value === 'string' && /\d,\d/.test(value)));
  const cells = cellsOf(sheet, system, hasCommas);
  const first = cells.reduce(
    (least, row) => Math.min(least, ...[row.findIndex(Boolean)].filter((at) => at >= 0)),
    Infinity,
  );
  const rows = cells.map((row) => row.slice(first));
  const text = Papa.unparse(rows, {
    delimiter: '\t',
    newline: '\n',
    quotes: (cell: string) => /^[#{[<]|^\/\//.test(cell),
  });
  return readTable(new TextEncoder().encode(text), { ...options, decimal: hasCommas ? options.decimal : '.' });
}

/** The sheets of an .xlsx file. Throws a Problem if it is damaged, or too large to unpack. */
export async function openWorkbook(bytes: Uint8Array, file: string): Promise<Sheet[]> {
  try {
    refuseLarge(bytes, file);
    const { sheets, dateSystem = '1900' } = await readXlsx(bytes, { readStyles: true });
    return sheets.map((sheet) => ({
      name: sheet.name,
      isHidden: Boolean(sheet.hidden || sheet.veryHidden),
      read: (options) => readSheet(sheet, dateSystem, options),
    }));
  } catch (thrown) {
    if (thrown instanceof Problem || !(thrown instanceof Error)) throw thrown;
    const message = `This workbook is damaged, or is no .xlsx file: ${shorten(thrown.message, 120)}.`;
    const fix = 'Open it in the spreadsheet program, and save it again as .xlsx or as "CSV UTF-8".';
    throw new Problem(error('spreadsheet-file', { file, line: 1 }, message, fix));
  }
}
