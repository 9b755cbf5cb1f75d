import type { Figure, Reading } from '../analysis/figure.ts';
import { confoundersBetween, confoundersIn, confounderValues, isListed } from '../analysis/figures/confounders.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { unique } from '../base/collections.ts';
import { listOf } from '../base/text.ts';

/** Names what else differs between the two sides of any of some comparisons. */
export function confoundedCaveat(figure: Figure, comparisons: Reading[][]): string[] {
  const columns = comparisons.flatMap(([of, to, ...more]) =>
    of && to && more.length === 0
      ? confoundersBetween(figure, of.point, to.point).flatMap((one) => (isListed(figure, one) ? [] : one.column))
      : [],
  );
  const labels = unique(columns).map((column) => uncapitalize(figure.data.metric(column).label));
  return labels.length > 0 ? [`they also differ in ${listOf(labels, 3)}`] : [];
}

/** A sentence on what else differs between a figure's points, or null if nothing does. */
export function confoundedSentence(figure: Figure): string | null {
  const differences = confoundersIn(figure).map(
    (one) => `${uncapitalize(figure.data.metric(one.column).label)} (${confounderValues(one)})`,
  );
  return differences.length > 0
    ? `The points also differ in ${listOf(differences, 3)}, which may be why their values do.`
    : null;
}
