import { cellText, roughText, styleOf } from '../analysis/display.ts';
import type { Figure, Scaling, ScalingStep } from '../analysis/figure.ts';
import { MAX_EFFICIENCY, POINTS_FOR_FIT, predictionsOf } from '../analysis/figures/scaling.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { approximate, fixed, formatPercent, formatRatio, significant } from '../base/format.ts';
import type { ScalingFit } from '../stats/scaling.ts';
import { type CaptionedTable, numberColumn } from './table.ts';

const MODEL_NAMES = { usl: 'the Universal Scalability Law', amdahl: "Amdahl's law" } as const;

function whyPoor({ alpha, rSquared }: ScalingFit, steps: ScalingStep[]): string {
  if (steps.some(({ efficiency }) => efficiency > MAX_EFFICIENCY)) return 'they scale better than linearly';
  return alpha > 1 ? 'they get worse from the first point on' : `R² = ${significant(rSquared, 2)}`;
}

/** What a fit says, or why it says nothing. */
export function scalingSentence(figure: Figure, scaling: Scaling): string {
  const { series, model, isTime, fit, doubt, steps } = scaling;
  const law = MODEL_NAMES[model];
  const lead = series.label === null ? 'A' : `For ${series.label}, a`;
  if (!fit)
    return `${lead} fit of ${law} takes at least ${POINTS_FOR_FIT[model]} measured points. With ${steps.length}, nothing is predicted.`;
  if (doubt === 'poor-fit')
    return `${lead} fit of ${law} describes these points poorly (${whyPoor(fit, steps)}), so nothing is predicted.`;
  const metric = series.points[0]?.metric ?? figure.metric;
  const serial = fit.alpha > 0 ? `a serial fraction of about ${formatPercent(fit.alpha)}` : 'no serial fraction';
  const beyond =
    (fit.peakN ?? Number.POSITIVE_INFINITY) > (steps.at(-1)?.point.position ?? 0) ? ', which is an extrapolation' : '';
  const { peak, peakValue, ceiling } = predictionsOf(scaling);
  const [turn, level] = isTime ? ['minimum', 'floor'] : ['peak', 'ceiling'];
  let limit = ', and no sign of a limit within the measured range';
  if (doubt === 'far-peak')
    limit = `. Its ${fit.peakN === null ? level : turn} would lie far past the measured range, so none is predicted`;
  else if (peak !== null && peakValue !== null) {
    limit = ` and a ${turn} of ${roughText(metric, peakValue)} at ${approximate(peak, null)} ${uncapitalize(figure.xTitle)}${beyond}`;
  } else if (ceiling !== null) limit = ` and a ${level} of ${roughText(metric, ceiling)}${beyond}`;
  else if (fit.beta > 0) limit = ', and a curve that only gets worse from the first point on';
  const thin =
    steps.length === POINTS_FOR_FIT[model]
      ? ' This is the fewest points that the law can be tested on, so read little into it.'
      : '';
  return `${lead} fit of ${law} gives ${serial}${limit}.${thin}`;
}

export function scalingTable(figure: Figure, { series, steps }: Scaling): CaptionedTable[] {
  const [first] = steps;
  if (!first || steps.length < 2) return [];
  const style = styleOf(first.point.metric, series.points);
  const columns = [figure.xTitle, style.title, 'Gain of the step', 'Efficiency'].map(numberColumn);
  const rows = steps.map(({ point, gain, efficiency }) => ({
    cells: [point.x, cellText(style, point), gain === null ? '' : formatRatio(gain), `${fixed(efficiency * 100, 0)}%`],
  }));
  const caption = `Scaling${series.label === null ? '' : ` of ${series.label}`}: efficiency is the share of linear growth from ${first.point.xTitle}`;
  return [{ caption, table: { columns, rows } }];
}
