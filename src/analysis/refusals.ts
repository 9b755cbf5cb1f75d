import { error, type Place, Problem } from '../base/diagnostics.ts';
import { listOf, quote } from '../base/text.ts';
import type { Direction } from '../base/units.ts';
import { failureNote } from './data/caveat.ts';
import { exactText, styleOf } from './display.ts';
import type { Figure, Metric, Reading } from './figure.ts';

// What a number and a claim both say when the data cannot give what they ask for.

/** Where the rows of some readings are, as in `data/a.csv:2 and data/a.csv:7`. */
export function whereMeasured(readings: Reading[]): string {
  const places = readings.map(({ point: { view, rows } }) =>
    rows.length === 0 ? view.run.table.file : `${view.run.table.file}:${view.placeOf(rows[0]).line}`,
  );
  return listOf([...new Set(places)], 3);
}

export function requireMeasured(place: Place, ...readings: Reading[]): void {
  const missing = readings.filter(({ sample }) => sample.value === null);
  const [first] = missing;
  if (!first) return;
  const message = `${first.metric.label} was not measured for ${listOf(missing.map(({ title, sample }) => quote(title) + failureNote(sample)))} (${whereMeasured(missing)}).`;
  throw new Problem(error('unmeasured-value', place, message, 'Measure it, or take this number out of the sentence.'));
}

export const invalidUse = (place: Place, message: string, fix: string): Problem =>
  new Problem(error('invalid-reference', place, message, fix));

export function requireDirection(
  metric: Metric,
  { figure, place }: { figure: Pick<Figure, 'dataset'>; place: Place },
): Direction {
  // A doubted direction comes with a warning and a caveat, so that a page which relied on it still builds.
  const direction = metric.better ?? metric.doubtedDirection;
  if (direction) return direction;
  const fix = `Declare "columns: { ${metric.name}: { better: higher } }" (or lower) in ${figure.dataset.source.file}. A claim can also say higher or lower in place of better.`;
  throw new Problem(
    error('no-direction', place, `Nothing says whether more ${quote(metric.name)} is better or worse.`, fix),
  );
}

export function noRatio(place: Place, of: Reading, to: Reading): Problem {
  const style = styleOf(of.metric, [of, to]);
  const isZero = of.sample.value === 0 || to.sample.value === 0;
  const message = `There is no ratio ${isZero ? 'to zero' : 'across signs'}: ${of.title} is ${exactText(style, of)} and ${to.title} is ${exactText(style, to)}.`;
  return new Problem(
    error('no-ratio', place, message, 'Quote the two values, or claim that one is higher with no "by".'),
  );
}
