import { Problem } from '../base/diagnostics.ts';
import { MAX_CELLS, MAX_COLUMNS, MAX_ROWS, tooManyCells, tooManyColumns, tooManyRows } from './limits.ts';

const BLOCK = 1024;

/** The cells of one column. Each full block is packed into one string, which costs a fraction of a string a cell. */
class CellList {
  private readonly blocks: { text: string; starts: Uint32Array }[] = [];
  private open: string[] = [];

  get length(): number {
    return this.blocks.length * BLOCK + this.open.length;
  }

  push(cell: string): void {
    if (this.open.push(cell) < BLOCK) return;
    const starts = new Uint32Array(BLOCK + 1);
    for (let index = 0, end = 0; index < BLOCK; index++) {
      end += this.open[index]?.length ?? 0;
      starts[index + 1] = end;
    }
    this.blocks.push({ text: this.open.join(''), starts });
    this.open = [];
  }

  /** Whether `pattern` may match in some cell. It is tried on whole blocks, which is quick. */
  someText(pattern: RegExp): boolean {
    return this.blocks.some(({ text }) => pattern.test(text)) || this.open.some((cell) => pattern.test(cell));
  }

  /** Empty past the end, so a column need not be filled up. */
  at(row: number): string {
    const block = this.blocks[Math.floor(row / BLOCK)];
    if (!block) return this.open[row - this.blocks.length * BLOCK] ?? '';
    return block.text.slice(block.starts[row % BLOCK], block.starts[(row % BLOCK) + 1]);
  }
}

export type Delimiter = ',' | ';' | '\t' | '|';

export interface GridColumn {
  /** Empty where the header gives none. */
  name: string;
  cells: CellList;
  /** From a row of units below the header. */
  unit?: string | undefined;
}

/** A table's cells as trimmed text: what each format is read into, before anything is taken as a number. */
export class Grid {
  readonly file: string;
  readonly headerLine: number;
  /** Null for JSON and for cells from memory, whose numbers a program wrote. */
  readonly delimiter: Delimiter | null;
  readonly columns: GridColumn[] = [];
  readonly lines: number[] = [];
  /** Rows that the file marks as data, whatever their labels. */
  readonly literalRows = new Set<number>();

  constructor(file: string, headerLine: number, delimiter: Delimiter | null) {
    this.file = file;
    this.headerLine = headerLine;
    this.delimiter = delimiter;
  }

  addColumn(name: string, line = this.headerLine): GridColumn {
    const column = { name: name.normalize('NFC'), cells: new CellList() };
    if (this.columns.push(column) > MAX_COLUMNS) throw new Problem(tooManyColumns({ file: this.file, line }));
    this.checkSize(line);
    return column;
  }

  /** Starts a row, and returns its index. */
  addRow(line: number): number {
    this.lines.push(line);
    this.checkSize(line);
    return this.lines.length - 1;
  }

  private checkSize(line: number): void {
    if (this.lines.length > MAX_ROWS) throw new Problem(tooManyRows({ file: this.file, line }));
    if (this.lines.length * this.columns.length > MAX_CELLS) throw new Problem(tooManyCells({ file: this.file, line }));
  }
}
