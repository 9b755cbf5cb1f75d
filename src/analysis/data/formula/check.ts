import { attempt, type Diagnostic, warning } from '../../../base/diagnostics.ts';
import { columnKey, quote } from '../../../base/text.ts';
import { placeOf } from '../../../model/source.ts';
import type { DatasetView } from '../dataset-view.ts';
import { inBaseUnits } from './dimension.ts';
import { type Formula, formulaProblem, formulasOf } from './formulas.ts';
import { Mistake, type Term, termsIn } from './parse.ts';

/** A number in a product that is the very factor of a unit that the formula converts by itself, as in `time_ms / 1000`. */
function conversionIn(data: DatasetView, { name, inputs }: Formula, tree: Term): Term | undefined {
  const factors = [name, ...inputs.map((input) => input.name)].flatMap((column) => {
    const { size, sizeOfBase } = inBaseUnits(data.published.column(column)?.unit ?? null);
    return size === sizeOfBase ? [] : [size / sizeOfBase, sizeOfBase / size, 1000, 1024];
  });
  return termsIn(tree)
    .flatMap((term) => {
      if (term.kind !== 'operation') return [];
      return term.operator === '*' ? [term.left, term.right] : term.operator === '/' ? [term.right] : [];
    })
    .find((term) => term.kind === 'number' && term.unit === null && factors.includes(term.value));
}

/** Reports what is wrong with a column's formula, whether or not a figure uses it. True if it can be worked out. */
export function checkFormula(data: DatasetView, name: string, diagnostics: Diagnostic[]): boolean {
  const { spec, source, published, runs } = data.dataset;
  const formula = formulasOf(spec).get(columnKey(name)) as Formula;
  const place = placeOf(source, 'columns', name, 'formula');
  if (attempt(diagnostics, () => data.require(name, place, [published, ...runs])) === null) return false;
  const column = data.published.column(name);
  diagnostics.push(...(column?.problems ?? []));
  if (formula.tree instanceof Mistake || column?.problems.length) return false;

  if (published.table.columns.some((own) => columnKey(own.name) === columnKey(name))) {
    const lacking = formula.inputs.find((input) => !data.published.column(input.name));
    const outcome = lacking ? `but none ${quote(lacking.name)}, so the formula is not used` : 'which the formula hides';
    const message = `${published.table.file} has a column ${quote(name)} of its own, ${outcome}.`;
    diagnostics.push(warning('formula-shadows-column', place, message, 'Give the formula another name, or remove it.'));
  }
  const conversion = conversionIn(data, formula, formula.tree);
  if (conversion) {
    const message =
      'this looks like a change of unit, but columns enter a formula in s, B and per s, and its result is converted too';
    const fix =
      'Remove the factor, and choose the unit with "display". If it is meant, write it as a power, such as 10^3.';
    const mistake = new Mistake(conversion.start, message, fix, 'conversion');
    diagnostics.push(formulaProblem(formula, mistake, source));
  }
  return true;
}
