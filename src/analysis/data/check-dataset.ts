import { attempt, type Diagnostic, error } from '../../base/diagnostics.ts';
import { nearest } from '../../base/suggest.ts';
import { quote } from '../../base/text.ts';
import { converter, unitOf } from '../../base/units.ts';
import { declaredColumn } from '../../model/dataset.ts';
import { type KeyPath, placeOf } from '../../model/source.ts';
import type { DatasetView } from './dataset-view.ts';
import { checkFormula } from './formula/check.ts';
import { checkValueNames } from './value-names.ts';

/** Reports what a dataset's YAML says about columns that no run has, and units that cannot be. */
export function checkDataset(data: DatasetView, diagnostics: Diagnostic[]): void {
  const { spec, source, published, runs } = data.dataset;
  const everyRun = [published, ...runs];
  const checkColumn = (name: string | undefined, ...path: KeyPath): void => {
    if (name !== undefined) attempt(diagnostics, () => data.require(name, placeOf(source, ...path), everyRun));
  };
  const undeclared = published.table.columns.map(({ name }) => name).filter((name) => !declaredColumn(spec, name));
  // A column may be declared ahead of the run that brings it, so only a likely typo is an error.
  const checkAhead = (name: string, ...path: KeyPath): void => {
    const absent: Diagnostic[] = [];
    attempt(absent, () => data.require(name, placeOf(source, ...path), everyRun));
    const isTypo = absent.length > 0 && nearest(name, undeclared) !== null;
    diagnostics.push(...absent.map((problem): Diagnostic => (isTypo ? problem : { ...problem, severity: 'warning' })));
  };

  checkColumn(spec.key, 'key');
  // A run in which nothing failed may well lack the column.
  if (spec.failed !== undefined) checkAhead(spec.failed, 'failed');
  for (const [index, name] of (spec.parameters ?? []).entries()) checkColumn(name, 'parameters', index);
  for (const [role, name] of Object.entries(spec.loss ?? {})) checkColumn(name, 'loss', role);
  for (const [name, { display, unitFrom, formula }] of spec.columns ?? []) {
    checkColumn(unitFrom, 'columns', name, 'unitFrom');
    checkValueNames(data, name, diagnostics);
    if (formula === undefined) checkAhead(name, 'columns', name);
    else if (!checkFormula(data, name, diagnostics)) continue;
    const { unit } = data.metric(name);
    if (display === undefined || (unit && converter(unit, display)) || data.published.column(name)?.rowUnits?.areMixed)
      continue;
    const message = `${quote(name)} ${unit ? `is in ${unit}` : 'has no unit'}, so it cannot be shown in ${display}.`;
    const fix = 'Set "unit" to what the values are in, and "display" to another unit of that kind.';
    diagnostics.push(error('unit-mismatch', placeOf(source, 'columns', name, 'display'), message, fix));
  }

  if (!spec.closedLoop) return;
  const { throughput, latency, window } = spec.closedLoop;
  if (Number.isNaN(Number(window))) checkColumn(window, 'closedLoop', 'window');
  for (const [role, name, dimension, example] of [
    ['throughput', throughput, 'rate', 'req/s'],
    ['latency', latency, 'time', 'ms'],
  ] as const) {
    const place = placeOf(source, 'closedLoop', role);
    const exists = attempt(diagnostics, () => data.require(name, place, everyRun)) !== null;
    if (exists && unitOf(data.metric(name).unit ?? '').dimension !== dimension) {
      const fix = `Declare its unit under "columns", such as { unit: ${example} }.`;
      diagnostics.push(error('unit-mismatch', place, `Little's law needs ${quote(name)} to be a ${dimension}.`, fix));
    }
  }
}
