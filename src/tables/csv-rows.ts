import { type Diagnostic, type Place, Problem } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import { dataAbove, unitIn } from './csv-header.ts';
import { DELIMITERS, type Layout, SEPARATOR_LINE } from './csv-layout.ts';
import { type CsvRecord, isComment, isFiller } from './csv-records.ts';
import { Grid, type GridColumn } from './grid.ts';
import { unguard } from './guard.ts';
import { Repeats } from './repeats.ts';
import * as problem from './row-problems.ts';
import { holdsNumbers, RowWidths } from './row-widths.ts';
import { isNumeric } from './spelling.ts';
import { summaryWordOf } from './summary-words.ts';

const NEEDLESS_QUOTES = /(?:^|[,;\t|])"[\p{L}\d_ .-]+"(?:$|[,;\t|])/u;

/** Whether a line would be a row of `width` cells, if `mark` separated them. */
function isRow(line: string, mark: string | RegExp, width: number): boolean {
  const cells = line.split(mark, width + 1);
  return cells.length === width && cells.some(isNumeric);
}

/** A header's cells, less the `# ` of one that is written as a comment. */
const namesIn = ({ cells, raw }: CsvRecord): string[] =>
  cells.map((cell, at) => unguard(at === 0 && isComment(raw) ? cell.replace(/^(?:#+|\/\/) *(?=\p{L})/u, '') : cell));

/** Sorts a CSV's records, from its header on, into rows, notes and faults. */
export class CsvRows {
  readonly grid: Grid;
  private readonly layout: Layout;
  private readonly names: string[];
  private readonly byKey: Map<string, GridColumn>;
  /** The lines around the header, which come again where files were joined. */
  private readonly titles: Set<string>;
  private readonly faults = new Repeats();
  /** The column of each cell, which a repeated header may change. */
  private order: (GridColumn | undefined)[];

  private followsBlank = false;
  private lastPlainRow: string;

  // Whether these are faults depends on the rest of the file.
  private notes = new Repeats();
  private hasNotes = false;
  private hasStrayNote = false;
  private readonly hashRows = { count: 0, areNumbered: true, repeats: new Repeats() };
  private readonly widths: RowWidths;

  constructor(layout: Layout, file: string) {
    const { header, delimiter, preamble, unitsRow } = layout;
    this.layout = layout;
    this.grid = new Grid(file, header.line, delimiter);
    this.names = [...(layout.hasRowNames ? [''] : []), ...namesIn(header)];
    this.order = this.names.map((name) => this.grid.addColumn(name));
    this.byKey = new Map(
      this.grid.columns.filter(({ name }) => name).map((column) => [columnKey(column.name), column]),
    );
    for (const [at, column] of this.grid.columns.entries()) column.unit = unitIn(unitsRow?.cells[at] ?? '');
    this.titles = new Set([...preamble, ...(unitsRow ? [unitsRow] : [])].map(({ raw }) => raw));
    this.lastPlainRow = header.raw;
    this.widths = new RowWidths(this.grid);
    for (const { raw, line } of dataAbove(preamble, header)) {
      this.faults.add('skipped', () => problem.skippedLine({ file, line }, raw));
    }
  }

  add(record: CsvRecord): void {
    const { cells, raw, line } = record;
    if (line <= this.grid.headerLine) return;
    const hasNumber = cells.some(isNumeric);
    if (!hasNumber && isFiller(record)) {
      this.followsBlank = true;
      return;
    }
    if (this.titles.size > 0 && this.titles.has(raw)) return;
    const mayBeHeader = !hasNumber || (this.layout.header.hasNumber && this.startsLikeHeader(record));
    if (mayBeHeader && this.takeHeader(record)) return;
    if (isComment(raw) ? this.takeComment(record, hasNumber) : !hasNumber && this.takeNote(record)) return;
    this.addRow(record);
  }

  /** The faults of the whole file, once every record is in. */
  finish(): Diagnostic[] {
    const { grid, hashRows } = this;
    // `#1` among names is a name, but `#4` among numbers may be a row that was switched off.
    const isAmongNames = (): boolean => !grid.columns.slice(0, 1).some(holdsNumbers);
    const isDoubtful =
      hashRows.count > 0 && hashRows.count < grid.lines.length && !(hashRows.areNumbered && isAmongNames());
    return [
      ...this.faults.list(),
      ...(this.hasStrayNote ? this.notes.list() : []),
      ...(isDoubtful ? hashRows.repeats.list() : []),
      ...this.widths.faults(),
    ];
  }

  private placeOf({ line }: CsvRecord): Place {
    return { file: this.grid.file, line };
  }

  private startsLikeHeader({ cells }: CsvRecord): boolean {
    const { header } = this.layout;
    const at = header.cells.findIndex((cell) => cell !== '' && !isNumeric(cell));
    return columnKey(cells[at] ?? '') === columnKey(header.cells[at] ?? '');
  }

  /** A header that comes again where files were joined, perhaps in another order. */
  private takeHeader(record: CsvRecord): boolean {
    if (SEPARATOR_LINE.test(record.raw) && !record.raw.startsWith('"')) return true;
    const names = [...(this.layout.hasRowNames ? [''] : []), ...namesIn(record)];
    const columns = names.map((name) => this.byKey.get(columnKey(name)));
    const known = new Set(columns.filter(Boolean)).size;
    const order = this.names.map((_, at) => columns[at] ?? this.unnamedAt(at));
    const isSame = new Set(order.filter(Boolean)).size === order.length && names.filter(Boolean).length === known;
    if (!isSame) {
      if (known < 2 || known * 2 < this.byKey.size || isComment(record.raw)) return false;
      throw new Problem(problem.headerChanged(this.placeOf(record), this.grid.headerLine));
    }
    this.order = order;
    this.notes = new Repeats();
    this.hasStrayNote = false;
    return true;
  }

  private unnamedAt(index: number): GridColumn | undefined {
    const column = this.grid.columns[index];
    return column?.name === '' ? column : undefined;
  }

  /** False if a line that starts like a comment is data, as `#1,20` is. */
  private takeComment(record: CsvRecord, hasNumber: boolean): boolean {
    const { cells, raw } = record;
    const label = cells[0] ?? '';
    const isNumbered = /^#(?:\d+|N\/A)$/.test(label);
    const fits = cells.length === this.names.length && cells.slice(1).some(Boolean);
    if (!isNumbered && (!fits || /^(?:#+|\/\/) /.test(label))) {
      if (fits && hasNumber) this.faults.add('commented', () => problem.commentedRow(this.placeOf(record), raw));
      return true;
    }
    this.hashRows.count++;
    this.hashRows.areNumbered &&= isNumbered;
    this.hashRows.repeats.add('hash', () => problem.hashRow(this.placeOf(record), label));
    return false;
  }

  /** Prose below the table, or between two parts of it. A blank line sets it off from a row that was cut short. */
  private takeNote(record: CsvRecord): boolean {
    const { cells, raw } = record;
    const isAlone = !cells.slice(1).some(Boolean);
    const isNote =
      cells.length === this.names.length
        ? this.followsBlank && isAlone && cells.length > 1 && /:|\s\S+\s/.test(cells[0] ?? '')
        : this.followsBlank || cells.length === 1;
    if (!isNote) return false;
    this.hasStrayNote ||=
      !this.followsBlank || [/ +/, ...DELIMITERS].some((mark) => isRow(raw, mark, this.names.length));
    this.notes.add('note', () => problem.skippedLine(this.placeOf(record), raw));
    this.hasNotes = true;
    return true;
  }

  private checkQuotes(record: CsvRecord, row: number): void {
    const { cells, raw } = record;
    const { delimiter, header } = this.layout;
    if (raw.includes('\n') && raw.split('\n').every((line) => isRow(line, delimiter, cells.length))) {
      this.faults.add('swallowed', () => problem.swallowedRows(this.placeOf(record)));
    }
    // Quotes around `Total`, in a file that has them only where it must, say that the row is data.
    if (!cells.some((cell) => summaryWordOf(cell) && raw.includes(`"${cell}"`))) this.lastPlainRow = raw;
    else if (![header.raw, this.lastPlainRow].some((line) => NEEDLESS_QUOTES.test(line)))
      this.grid.literalRows.add(row);
  }

  private addRow(record: CsvRecord): void {
    const { cells, raw, line } = record;
    if (this.hasNotes) {
      // They stood inside the table after all.
      for (const note of this.notes.list()) this.faults.add('skipped', () => note);
      [this.notes, this.hasNotes, this.hasStrayNote] = [new Repeats(), false, false];
    }
    if (cells.length !== this.names.length) this.widths.check(record);
    const row = this.grid.addRow(line);
    if (raw.includes('"')) this.checkQuotes(record, row);
    for (let at = 0; at < this.order.length; at++) this.order[at]?.cells.push(cells[at] ?? '');

    this.followsBlank = false;
  }
}
