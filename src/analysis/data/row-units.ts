import { groupBy } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { columnKey, compareNaturally } from '../../base/text.ts';
import { converter, knownUnit, unitOf } from '../../base/units.ts';
import { declaredColumn } from '../../model/dataset.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import { isNotMeasured } from '../../tables/cells.ts';
import type { Column } from '../../tables/table.ts';
import type { DataColumn } from './derived.ts';
import { Labels } from './labels.ts';

const VALUE = /^(?:value|score)$/;
const STATISTIC = /^(?:mean|median|avg|average|min|max|stddev|p\d+|result|measurement)$/;
const NAMES_BY_DIMENSION: [dimension: RegExp, name: RegExp][] = [
  [/^time$/, /(?:^|_)(?:time|runtime|latency|duration|elapsed|wall)(?:_|$)/],
  [/^bytes$/, /(?:^|_)(?:size|memory|mem|rss|heap)(?:_|$)/],
  [/^(?:rate|bandwidth)/, /(?:^|_)(?:throughput|rate|speed|bandwidth)(?:_|$)/],
];

const holdsNumbers = ({ kind }: Column): boolean => kind === 'number' || kind === 'empty';

/** The columns that a column of units is for, where the dataset does not say. */
function servedBy(units: Column, columns: readonly Column[], spec: DatasetSpec): Column[] {
  const [isUnits, subject] = /^(?:(.+)_)?units?$/.exec(columnKey(units.name)) ?? [];
  if (!isUnits || units.kind !== 'text') return [];
  const names = new Labels(units, units.values.length).names.filter((name) => !isNotMeasured(name));
  const dimensions = names.flatMap((name) => knownUnit(name)?.dimension ?? []);
  const parameters = (spec.parameters ?? []).map(columnKey);
  const open = columns.filter(
    (column) =>
      holdsNumbers(column) &&
      !readColumnName(column.name).unit &&
      (!column.unit || declaredColumn(spec, column.name)?.unit),
  );
  const named = (fits: (key: string) => boolean): Column[] => open.filter(({ name }) => fits(columnKey(name)));
  if (subject) return dimensions.length === 0 ? [] : named((key) => key === subject || key.endsWith(`_${subject}`));
  // A unit may also be a part of a firm or of a machine, and then it names the rows.
  const isOnlyName = !columns.some((column) => column !== units && column.kind === 'text');
  if (dimensions.length === 0 && (isOnlyName || parameters.includes(columnKey(units.name)))) return [];
  const values = named((key) => VALUE.test(key));
  if (values.length > 0 || dimensions.length === 0) return values;
  const fitting = NAMES_BY_DIMENSION.filter(([dimension]) => dimensions.some((known) => dimension.test(known)));
  const measures = named(
    (key) => !parameters.includes(key) && (STATISTIC.test(key) || fitting.some(([, name]) => name.test(key))),
  );
  return measures.length > 0 ? measures : open.filter((column) => column === columns[columns.indexOf(units) - 1]);
}

/** The unit for some rows, from each row's own: the commonest of the commonest kind, whatever their order. */
export function prevailingUnit(units: Iterable<string | null>): string | null {
  const counts = new Map<string, number>();
  for (const unit of units) if (unit !== null) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  const ranked = [...counts].sort(
    ([a, m], [b, n]) => n - m || unitOf(a).size - unitOf(b).size || compareNaturally(a, b),
  );
  const total = (kind: [string, number][]): number => kind.reduce((sum, [, count]) => sum + count, 0);
  const kinds = [...groupBy(ranked, ([unit]) => unitOf(unit).dimension).values()];
  return kinds.sort((a, b) => total(b) - total(a))[0]?.[0]?.[0] ?? null;
}

function withRowUnits(column: Column, units: Column): DataColumn {
  const { names, codes } = new Labels(units, column.values.length);
  const symbols = names.map((name) => (isNotMeasured(name) ? column.unit : unitOf(name).symbol));
  const at = (row: number): string | null => symbols[codes[row] as number] ?? null;
  const valuesIn = (unit: string | null): Float64Array => {
    const converters = symbols.map((symbol) =>
      symbol === unit ? Number : symbol && unit ? converter(symbol, unit) : null,
    );
    return column.values.map((value, row) => converters[codes[row] as number]?.(value) ?? Number.NaN);
  };
  function* measuredUnits(): Generator<string | null> {
    for (let row = 0; row < codes.length; row++) if (!Number.isNaN(column.values[row])) yield at(row);
  }
  const unit = column.unit ?? prevailingUnit(measuredUnits());
  const values = valuesIn(unit);
  const areMixed = values.some((value, row) => Number.isNaN(value) && !Number.isNaN(column.values[row]));
  return { ...column, unit, values, rowUnits: { column: units, areMixed, at, valuesIn } };
}

/** `columns`, of which those whose unit stands in another column are converted to one unit. */
export function applyRowUnits(columns: readonly Column[], spec: DatasetSpec): DataColumn[] {
  const byKey = new Map(columns.map((column) => [columnKey(column.name), column]));
  const byDefault = new Map(
    columns.flatMap((units) => servedBy(units, columns, spec).map((column) => [column, units])),
  );
  const unitsOf = (column: Column | undefined): Column | undefined => {
    if (!column || !holdsNumbers(column)) return undefined;
    const declared = declaredColumn(spec, column.name)?.unitFrom;
    if (declared !== undefined) return byKey.get(columnKey(declared));
    const summarised = /^(.+)_(?:min|max)$/.exec(columnKey(column.name))?.[1];
    return byDefault.get(column) ?? unitsOf(byKey.get(summarised ?? ''));
  };
  return columns.map((column) => {
    const units = unitsOf(column);
    return units ? withRowUnits(column, units) : column;
  });
}
