import { columnStyle } from '../../../analysis/display.ts';
import type { Figure, Point } from '../../../analysis/figure.ts';
import { uncapitalize } from '../../../analysis/figures/titles.ts';
import { withUnit } from '../../../base/format.ts';
import { capitalize, listOf } from '../../../base/text.ts';
import type { Datum } from '../../../charts/chart.ts';
import { subjectOf } from '../../../kinds/shared/chart-data.ts';
import { differencesAmong } from '../../../model/dataset.ts';
import { cautionSentence } from '../../../wording/caveats.ts';
import { comparisonSentence } from '../../../wording/comparison.ts';
import { confoundedCaveat } from '../../../wording/confounders.ts';

/** The name of a datum's point, and how it stands to the baseline. Null where a datum is no point of the figure. */
export type About = (datum: Datum) => { title: string; standing: string | null } | null;

/** A point's name, with its x where that was measured too. */
function titleOf({ xMetric, points }: Figure, { title, position }: Point): string {
  if (!xMetric || position === null) return title;
  const style = columnStyle(
    xMetric,
    points.flatMap((point) => point.position ?? []),
  );
  return `${title} (${uncapitalize(xMetric.label)} ${withUnit(style.text(position), style.unit)})`;
}

export function aboutMarks(figure: Figure): About {
  if (figure.kind.restsOn !== 'rounds') return () => null;
  return ({ subject }) => {
    const point = figure.points.find((one) => subjectOf(one) === subject);
    if (!point) return null;
    const comparison = figure.comparisons.find(({ of }) => of.point === point);
    const title = titleOf(figure, point);
    if (!comparison)
      return { title, standing: figure.comparisons.some(({ to }) => to.point === point) ? 'The baseline.' : null };
    // The point's own loss is beside its value already.
    const caution = cautionSentence([comparison.to.point]);
    const confounded = confoundedCaveat(figure, [[comparison.of, comparison.to]]).map((text) => `${capitalize(text)}.`);
    const differences = differencesAmong([point, comparison.to.point].map(({ view }) => view.run));
    const apart = differences.length > 0 ? `Their runs differ in ${listOf(differences)}, so they do not compare.` : [];
    return { title, standing: [comparisonSentence(comparison), apart, caution ?? [], confounded].flat().join(' ') };
  };
}
