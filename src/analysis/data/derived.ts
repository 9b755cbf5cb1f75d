import { significant } from '../../base/format.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import type { Source } from '../../model/source.ts';
import { isPlaceholder } from '../../tables/cells.ts';
import type { Column } from '../../tables/table.ts';

/** A column as the dataset has it read: a file's own, or one that is worked out from those. */
export interface DataColumn extends Column {
  /** For summary rows, the lowest and the highest round. */
  readonly range?: readonly [min: Column, max: Column];
  /** Where each row has a unit of its own. `values` then holds only the rows that convert to `unit`. */
  readonly rowUnits?: {
    /** The column that holds them. */
    column: Column;
    /** Whether some of them do not convert to the others. */
    areMixed: boolean;
    at(row: number): string | null;
    valuesIn(unit: string | null): Float64Array;
  };
}

/** What a derived column is worked out from. */
export interface Derivation {
  spec: DatasetSpec;
  source: Source;
  rowCount: number;
  input(name: string): DataColumn | null;
  rangeOf(column: DataColumn): DataColumn['range'];
}

interface Recipe extends Pick<Column, 'name' | 'unit'> {
  inputs: readonly Column[];
  rowCount: number;
  /** NaN where the row has no value. */
  at(row: number): number;
}

const LABEL_DIGITS = 12;

/** A column that is worked out row by row, when its values are first read. */
export function derivedColumn({ name, unit, inputs, rowCount, at }: Recipe): Column {
  let values: Float64Array | undefined;
  return {
    name,
    unit,
    kind: 'number',
    problems: inputs.flatMap(({ problems }) => problems),
    get values() {
      // Adding zero turns -0 into 0.
      values ??= new Float64Array(rowCount).map((_, row) => at(row) + 0);
      return values;
    },
    label(row) {
      const value = this.values[row] as number;
      if (!Number.isNaN(value)) return Number.isInteger(value) ? String(value) : significant(value, LABEL_DIGITS);
      // A row says why it has no value as its input does, so that `[timeout]` is not lost on the way.
      const lacking = inputs.filter((input) => Number.isNaN(input.values[row])).map((input) => input.label(row));
      return lacking.find(isPlaceholder) ?? (inputs.every((input) => input.label(row) === '') ? '' : 'n/a');
    },
  };
}
