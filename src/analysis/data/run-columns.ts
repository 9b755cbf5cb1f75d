import { remember } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { columnKey } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import { declaredColumn, type Run } from '../../model/dataset.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import type { Source } from '../../model/source.ts';
import type { DataColumn, Derivation } from './derived.ts';
import { FailedRows } from './failed-rows.ts';
import { formulaColumn } from './formula/column.ts';
import { formulasOf } from './formula/formulas.ts';
import { LOSS, type LossColumn, lossColumn } from './loss.ts';
import { applyRowUnits } from './row-units.ts';

/** The columns of one run under the dataset's names: the file's own, and those that are derived from them. */
export class RunColumns implements Derivation {
  readonly rowCount: number;
  readonly failed: FailedRows | null;
  /** The file's, then the formulas'. */
  readonly listed: readonly DataColumn[];
  private readonly own: ReadonlyMap<string, DataColumn>;
  private readonly derivedByKey = new Map<string, DataColumn | null>();
  private knownLoss: LossColumn | null | undefined;

  constructor(
    private readonly run: Run,
    readonly spec: DatasetSpec,
    readonly source: Source,
  ) {
    const { table } = run;
    this.rowCount = table.rowCount;
    const [marks] = [spec.failed, run.failed].flatMap((name) =>
      table.columns.filter((column) => name !== undefined && columnKey(column.name) === columnKey(name)),
    );
    this.failed = marks ? new FailedRows(marks, table) : null;
    const own = applyRowUnits(
      table.columns.map((column) => this.failed?.readAround(column) ?? column),
      spec,
    );
    this.own = new Map(own.map((column) => [columnKey(column.name), column]));
    const byKey = new Map(this.own);
    for (const key of formulasOf(spec).keys()) {
      const column = this.derived(key);
      if (column) byKey.set(key, column);
    }
    this.listed = [...byKey.values()];
  }

  /** The share of requests lost. It goes by the name `loss` unless the file or a formula has taken that. */
  get loss(): LossColumn | null {
    if (this.knownLoss === undefined) {
      // A count that is itself worked out from `loss` must find none.
      this.knownLoss = null;
      this.knownLoss = lossColumn(this, this.run);
    }
    return this.knownLoss;
  }

  /** The file's own column of exactly this name. */
  inFile(name: string): DataColumn | undefined {
    return this.own.get(columnKey(name));
  }

  /** The column that a name stands for: a derived one, itself, the one that feeds it, or the same measure in another unit. */
  find(name: string, unit: string | null): DataColumn | null {
    return this.derived(columnKey(name)) ?? this.findInFile(name, unit);
  }

  input(name: string): DataColumn | null {
    return this.withDeclaredUnit(name, this.find(name, readColumnName(name).unit));
  }

  rangeOf(column: DataColumn): DataColumn['range'] {
    if (column !== this.inFile(column.name)) return column.range;
    const [min, max] = ['min', 'max'].map((end) => {
      const bound = this.inFile(`${column.name}_${end}`);
      if (!bound?.unit || !column.unit || bound.unit === column.unit || bound.rowUnits)
        return bound && { ...bound, unit: bound.unit ?? column.unit };
      const convert = converter(bound.unit, column.unit);
      return convert ? { ...bound, unit: column.unit, values: bound.values.map(convert) } : bound;
    });
    return min && max && [min, max];
  }

  private derived(key: string): DataColumn | null {
    const formula = formulasOf(this.spec).get(key);
    if (formula) return remember(this.derivedByKey, key, () => formulaColumn(formula, this));
    return key === LOSS.name && !this.own.has(key) ? this.loss : null;
  }

  /** A column that feeds another may leave its unit to that one's declaration. */
  private withDeclaredUnit(name: string, column: DataColumn | null): DataColumn | null {
    const unit = declaredColumn(this.spec, name)?.unit ?? readColumnName(name).unit;
    return column && !column.unit && unit ? { ...column, unit } : column;
  }

  private findInFile(name: string, unit: string | null): DataColumn | null {
    const declared = declaredColumn(this.spec, name);
    const own = this.inFile(name);
    if (own && own.kind !== 'empty') return own;
    const wanted: [name: string | undefined, unit: string | null | undefined][] = [
      [declared?.from, declared?.from && readColumnName(declared.from).unit],
      [name, declared?.unit ?? unit],
    ];
    for (const [candidate, candidateUnit] of wanted) {
      if (candidate === undefined) continue;
      const { stem } = readColumnName(candidate);
      const found = [
        this.inFile(candidate),
        ...[...this.own.values()].filter(
          (other) =>
            candidateUnit &&
            other.unit &&
            readColumnName(other.name).stem === stem &&
            converter(other.unit, candidateUnit),
        ),
      ].find((column) => column && column.kind !== 'empty');
      if (found) return found;
    }
    return own ?? (declared?.from === undefined ? null : (this.inFile(declared.from) ?? null));
  }
}
