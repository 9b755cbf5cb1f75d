import type { Diagnostic } from '../base/diagnostics.ts';

export interface Column {
  /** The header as typed, trimmed. */
  readonly name: string;
  /** `number` also where a few cells are not: those are in `problems`. `empty`: nothing is measured. */
  readonly kind: 'number' | 'date' | 'text' | 'empty';
  /** The unit of `values`, where the header, the dataset or the cells give one. */
  readonly unit: string | null;
  /** One value a row, in `unit`; NaN where a cell is not measured, or is no number. */
  readonly values: Float64Array;
  /**
   * Why `values` cannot be trusted: a stray word, `4,250` with nothing to settle it, units that don't convert.
   * They matter only where the column is read as numbers, so that is who reports them: `1, 2, auto` are fine labels.
   * A `text` column has one too, for its first word.
   */
  readonly problems: readonly Diagnostic[];
  /**
   * A cell as a name: as typed (`007`, `1.10`, `[Proxy]`, `n/a`), trimmed and in composed form. Only a number's
   * local spelling is undone, so that `0,5` and `1 024` are `0.5` and `1024` as in a clean file.
   */
  label(row: number): string;
}

export interface Table {
  readonly file: string;
  readonly headerLine: number;
  readonly rowCount: number;
  readonly columns: readonly Column[];
  /** The line of the file on which a row starts. */
  lineOf(row: number): number;
}

/** All columns `except` some hold one measure: their headers go into the column `names`, their cells into `values`. */
export interface Unpivot {
  except: string[];
  names: string;
  values: string;
}

export interface ReadOptions {
  /** The name for messages; its extension is a hint at the format. */
  file: string;
  /** Settles numbers that can be read both ways. */
  decimal?: '.' | ',' | undefined;
  /** The unit that the dataset declares for a column, which overrides the one in its name. */
  declaredUnit?: (column: string) => string | undefined;
  /** Columns in which an empty cell repeats the one above, as merged cells export. */
  fillDown?: readonly string[] | undefined;
  /** Columns that hold one round each, by the column that they make: `time_ms` from `run*`. */
  roundColumns?: ReadonlyMap<string, string> | undefined;
  unpivot?: Unpivot | undefined;
  /** True for a label such as `total` or `mean` that names a measurement, so that its row is no summary. */
  keepRow?: (label: string) => boolean;
}

export interface ReadResult {
  /** Null when the file cannot be read, and `diagnostics` then holds an error. */
  table: Table | null;
  diagnostics: Diagnostic[];
}
