import { resultOf } from './build.ts';
import { trimCell } from './cells.ts';
import { Grid } from './grid.ts';
import { Repeats } from './repeats.ts';
import { extraCells, missingCells } from './row-problems.ts';
import type { ReadOptions, ReadResult } from './table.ts';

/**
 * A table from cells that are in memory, such as an importer's. Lines count as in the CSV that they would make.
 * Every row is a measurement, so a benchmark called `total` stays.
 */
export const tableFromRows = (header: string[], rows: string[][], options: ReadOptions): ReadResult =>
  resultOf(
    (diagnostics) => {
      const grid = new Grid(options.file, 1, null);
      const names = header.map(trimCell);
      const columns = names.map((name) => grid.addColumn(name));
      const repeats = new Repeats();
      for (const [index, row] of rows.entries()) {
        const place = { file: options.file, line: index + 2 };
        if (row.length > names.length) repeats.add('extra', () => extraCells(place, row, names.length, null));
        if (row.length < names.length) repeats.add('missing', () => missingCells(place, row.length, names));
        grid.addRow(place.line);
        for (const [at, { cells }] of columns.entries()) cells.push(trimCell(row[at] ?? ''));
      }
      diagnostics.push(...repeats.list());
      return grid;
    },
    { ...options, keepRow: () => true },
  );
