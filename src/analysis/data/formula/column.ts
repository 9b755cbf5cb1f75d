import { readColumnName } from '../../../base/column-name.ts';
import type { Diagnostic } from '../../../base/diagnostics.ts';
import { columnKey } from '../../../base/text.ts';
import { knownUnit, unitOf, withoutTail } from '../../../base/units.ts';
import { declaredColumn } from '../../../model/dataset.ts';
import type { Column } from '../../../tables/table.ts';
import { type DataColumn, type Derivation, derivedColumn } from '../derived.ts';
import { compileFormula, type Quantity, quantityOf } from './compile.ts';
import { describeDimension, inBaseUnits, isSameDimension, unitNamed } from './dimension.ts';
import { type Formula, formulaProblem } from './formulas.ts';
import { Mistake, type Term } from './parse.ts';

/** A range is worked out at every corner of its inputs' ranges, and each input doubles those. */
const MAX_RANGES = 6;

/** The unit of a formula's column, and its values in that unit. */
function inOwnUnit(
  { dimension, at }: Quantity,
  stated: string | null,
  inputs: Column[],
): Pick<Column, 'unit'> & Pick<Quantity, 'at'> {
  const follows = unitNamed(dimension);
  if (stated === null) return { unit: follows, at };
  const target = inBaseUnits(stated);
  const unit = unitOf(stated).symbol;
  if (isSameDimension(dimension, target.dimension))
    return { unit, at: (row) => (at(row) * target.sizeOfBase) / target.size };
  // An input with no unit may be in any, so then only the author knows.
  if (follows === null || !knownUnit(follows) || !knownUnit(stated) || inputs.some((input) => input.unit === null))
    return { unit, at };
  const fix = `Correct the formula, or the unit that the column's "unit" or its name gives.`;
  throw new Mistake(0, `the result ${describeDimension(dimension)}, which does not convert to ${unit}`, fix, 'unit');
}

function columnOf(formula: Formula, tree: Term, inputs: DataColumn[], from: Derivation): DataColumn {
  const { name, text } = formula;
  const stated = declaredColumn(from.spec, name)?.unit ?? readColumnName(name).unit;
  const over = (sources: Column[]): ReturnType<typeof inOwnUnit> => {
    const quantities = new Map(
      formula.inputs.map((input, index) => {
        const { values } = sources[index] as Column;
        return [columnKey(input.name), quantityOf(inputs[index]?.unit ?? null, (row) => values[row] as number)];
      }),
    );
    const { unit, at } = inOwnUnit(
      compileFormula(tree, text, (input) => quantities.get(columnKey(input)) as Quantity),
      stated,
      inputs,
    );
    return { unit, at: (row) => withoutTail(at(row)) };
  };
  const { unit, at } = over(inputs);
  const column = derivedColumn({ name, unit, inputs, rowCount: from.rowCount, at });

  const ranged = inputs.filter((input) => from.rangeOf(input));
  if (ranged.length === 0 || ranged.length > MAX_RANGES) return column;
  const corners = Array.from({ length: 2 ** ranged.length }, (_, corner) =>
    over(inputs.map((input) => from.rangeOf(input)?.[(corner >> ranged.indexOf(input)) & 1] ?? input)),
  );
  const end = (choose: (...values: number[]) => number): Column =>
    derivedColumn({
      name,
      unit,
      inputs,
      rowCount: from.rowCount,
      at: (row) => choose(...corners.map((corner) => corner.at(row))),
    });
  return Object.assign(column, { range: [end(Math.min), end(Math.max)] as const });
}

/** A formula worked out on one run; null if the run lacks an input. Its mistakes are the column's problems. */
export function formulaColumn(formula: Formula, from: Derivation): DataColumn | null {
  const { name, tree } = formula;
  const refused = (problems: readonly Diagnostic[]): Column => ({
    ...derivedColumn({ name, unit: null, inputs: [], rowCount: from.rowCount, at: () => Number.NaN }),
    problems,
  });
  const inputs = formula.inputs.flatMap((input) => from.input(input.name) ?? []);
  if (inputs.length < formula.inputs.length) return null;
  const inherited = inputs.flatMap(({ problems }) => problems);
  if (inherited.length > 0) return refused([...new Set(inherited)]);
  try {
    if (tree instanceof Mistake) throw tree;
    return columnOf(formula, tree, inputs, from);
  } catch (thrown) {
    if (!(thrown instanceof Mistake)) throw thrown;
    return refused([formulaProblem(formula, thrown, from.source)]);
  }
}
