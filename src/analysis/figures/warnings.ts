import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { formatPercent, significant } from '../../base/format.ts';
import { listOf, quote } from '../../base/text.ts';
import { placeOf } from '../../model/source.ts';
import type { Figure, Point } from '../figure.ts';
import { confounderWarnings } from './confounders.ts';
import { flawWarnings } from './flaws.ts';

const MAX_OF_A_KIND = 5;

/** Whether a summary's median lies outside its own range by more than rounding explains. */
function isOutsideRange({ sample: { value, range } }: Point): boolean {
  if (value === null || !range) return false;
  const decimals = Math.max(...[range.low, range.high].map((end) => String(end).split('.')[1]?.length ?? 0));
  const slack = Math.max(0.5 * 10 ** -decimals, 0.005 * Math.abs(value));
  return value < range.low - slack || value > range.high + slack;
}

/** What a figure can be drawn with, but its author should know. */
export function warningsAbout(figure: Figure): Diagnostic[] {
  const { spec } = figure;
  const drifts = figure.drifts
    .slice(0, MAX_OF_A_KIND)
    .map(({ point, change }) =>
      warning(
        'drift',
        point.view.placeOf(point.rows[0]),
        `The rounds of ${quote(point.title)} drift: ${point.metric.label} ${change > 0 ? 'rises' : 'falls'} steadily, by about ${formatPercent(Math.abs(change))} from the first to the last.`,
        'Warm up for longer, or look for throttling, and measure again. If the rows were sorted, restore the order in which they were measured.',
      ),
    );
  const ranges = figure.points
    .filter(isOutsideRange)
    .slice(0, MAX_OF_A_KIND)
    .map(({ view, rows, metric, sample }) =>
      warning(
        'outside-range',
        view.placeOf(rows[0]),
        `${quote(metric.name)} is ${significant(sample.value ?? 0, 7)} in this row, outside its own range of ${sample.range?.low} to ${sample.range?.high}.`,
        'Update the _min and _max columns with the value.',
      ),
    );
  const runs =
    figure.runDifferences.length === 0
      ? []
      : warning(
          'incomparable-runs',
          placeOf(spec.source, spec.runs ? 'runs' : 'series'),
          `The figure ${quote(spec.id)} sets runs side by side that differ in ${listOf(figure.runDifferences)}: ${listOf(figure.runs.map(({ id }) => id))}.`,
          'List runs of one host and recipe under "runs". Across them only ratios compare.',
        );
  return [drifts, ranges, runs, flawWarnings(figure), confounderWarnings(figure)].flat();
}
