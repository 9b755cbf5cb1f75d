import { isNotMeasured } from '../../tables/cells.ts';
import { tableFromRows } from '../../tables/from-rows.ts';
import type { Column, Table } from '../../tables/table.ts';

const SUCCEEDED = /^(?:0+(?:\.0+)?|false)$/i;

/** The rows that a dataset's `failed` column marks. */
export class FailedRows {
  private readonly marks: Uint8Array;

  constructor(
    readonly column: Column,
    private readonly table: Table,
  ) {
    this.marks = new Uint8Array(table.rowCount).map((_, row) => {
      const cell = column.label(row);
      // `n/a` and `null` are how programs write an empty cell, but `[timeout]` is a reason.
      return cell === '' || SUCCEEDED.test(cell) || (isNotMeasured(cell) && !cell.startsWith('[')) ? 0 : 1;
    });
  }

  has(row: number): boolean {
    return this.marks[row] === 1;
  }

  /** Why a row failed: its cell, with the column's name where that is a code; empty where it says only that it did. */
  reasonAt(row: number): string {
    const cell = this.column.label(row);
    if (/^(?:true|yes|failed)$/i.test(cell) || (cell === '1' && /^(?:is_?)?failed$/i.test(this.column.name))) return '';
    return /^-?\d+$/.test(cell) ? `${this.column.name} ${cell}` : cell.replace(/^\[(.*)\]$/, '$1');
  }

  /** `values` without those of the failed rows. */
  without(values: Float64Array): Float64Array {
    return this.marks.includes(1) ? values.map((value, row) => (this.has(row) ? Number.NaN : value)) : values;
  }

  /** A column read again without the failed rows, where words in those keep it from being numbers. */
  readAround(column: Column): Column {
    const { table, marks } = this;
    const failedLines = new Set(column.problems.length > 0 ? this.lines() : []);
    const [own, others] = [true, false].map((isOwn) =>
      column.problems.filter(({ line }) => failedLines.has(line) === isOwn),
    );
    if (column === this.column || !own?.length) return column;
    if (others?.length) return { ...column, problems: others };
    const cells = Array.from(marks, (mark, row) => [mark ? '' : column.label(row)]);
    const options = { file: table.file, decimal: '.', declaredUnit: () => column.unit ?? undefined } as const;
    const read = tableFromRows([column.name], cells, options).table?.columns[0];
    // A column of names stays one, even if every row has failed.
    if (!read || (column.kind !== 'number' && read.kind !== 'number' && column.unit === null)) return column;
    const problems = read.problems.map((problem) => ({ ...problem, line: table.lineOf(problem.line - 2) }));
    return { ...read, problems, label: column.label };
  }

  private *lines(): Generator<number> {
    for (let row = this.marks.indexOf(1); row >= 0; row = this.marks.indexOf(1, row + 1)) yield this.table.lineOf(row);
  }
}
