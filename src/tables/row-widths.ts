import type { Diagnostic } from '../base/diagnostics.ts';
import type { CsvRecord } from './csv-records.ts';
import type { Grid, GridColumn } from './grid.ts';
import { Repeats } from './repeats.ts';
import { extraCells, missingCells, missingTextCells } from './row-problems.ts';
import { isNumeric } from './spelling.ts';

export function holdsNumbers({ cells }: GridColumn): boolean {
  for (let row = 0; row < cells.length; row++) if (isNumeric(cells.at(row))) return true;
  return false;
}

/** Judges the rows that have more or fewer cells than the header. How bad that is depends on the other rows. */
export class RowWidths {
  private readonly grid: Grid;
  private readonly names: string[];
  private readonly long = new Repeats();
  private readonly short = { fewestCells: Infinity, asErrors: new Repeats(), asWarnings: new Repeats() };
  private readonly padded = { count: 0, suspects: new Repeats() };

  constructor(grid: Grid) {
    this.grid = grid;
    this.names = grid.columns.map(({ name }) => name);
  }

  check({ cells, raw, line }: CsvRecord): void {
    const { names, short, padded } = this;
    const place = { file: this.grid.file, line };
    const tooMany = (): Diagnostic => extraCells(place, cells, names.length, this.grid.delimiter);
    if (cells.slice(names.length).some(Boolean)) {
      this.long.add('long', tooMany);
    } else if (cells.length > names.length) {
      // An unquoted `4,250` pushes an empty last cell out, which looks like a harmless separator at the end.
      padded.count++;
      if (this.grid.delimiter === ',' && /(?:^|,)-?\d+,\d+(?:\.\d+)?,/.test(raw))
        padded.suspects.add('padded', tooMany);
    } else if (names.slice(cells.length).some(Boolean)) {
      short.fewestCells = Math.min(short.fewestCells, cells.length);
      short.asErrors.add('short', () => missingCells(place, cells.length, names));
      short.asWarnings.add('short', () => missingTextCells(place, cells.length, names));
    }
  }

  /** Call once every row is in the grid. */
  faults(): Diagnostic[] {
    const { grid, short, padded } = this;
    const lacksNumbers = grid.columns.slice(short.fewestCells).some(holdsNumbers);
    return [
      ...this.long.list(),
      ...(lacksNumbers ? short.asErrors : short.asWarnings).list(),
      ...(padded.count < grid.lines.length ? padded.suspects.list() : []),
    ];
  }
}
