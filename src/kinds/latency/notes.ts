import { exactText } from '../../analysis/display.ts';
import { listOf } from '../../base/text.ts';
import type { PercentileRule } from '../../stats/percentile.ts';
import type { FigureNote } from '../../wording/table.ts';
import {
  type LatencyFigure,
  mainPercentile,
  percentileStyle,
  readPercentile,
  SAMPLES_FOR_PERCENTILE,
  withRole,
} from './frame.ts';

const RULES: Record<PercentileRule, string> = {
  'next-rank': 'p99 of 1,000 requests is the 991st fastest',
  'nearest-rank': 'p99 of 1,000 requests is the 990th fastest',
  linear: 'they are interpolated between the two nearest requests',
};

export function latencyNotes(figure: LatencyFigure): FigureNote[] {
  const style = percentileStyle(figure);
  const main = mainPercentile(figure.details);
  const sums = figure.series.flatMap((series) => {
    const [sum, total] = (['sum', 'total'] as const).map((role) =>
      withRole(series, role).find(({ sample }) => sample.value !== null),
    );
    if (!sum) return [];
    const against = total ? `, and the total's p${main} is ${exactText(style, total)}` : '';
    return `${series.label ? `For ${series.label} the` : 'The'} segments' p${main} sum to ${exactText(style, sum)}${against}.`;
  });
  const thin = figure.details.percentiles.filter((p) =>
    withRole(figure, 'segment', 'total').some((point) => readPercentile(point, p).isThin),
  );
  const needed = Math.ceil(Number(((100 * SAMPLES_FOR_PERCENTILE) / (100 - Math.min(...thin))).toPrecision(12)));
  const notes: (FigureNote | false)[] = [
    sums.length > 0 && {
      kind: 'note',
      text: `${sums.join(' ')} Percentiles do not add: the requests that are slow in one segment need not be those that are slow in another, so the sum is no request's latency.`,
    },
    thin.length > 0 && {
      kind: 'warning',
      text: `† Too few samples lie beyond ${listOf(thin.map((p) => `p${p}`))} (under ${SAMPLES_FOR_PERCENTILE}), so one slow request can move it.${Number.isFinite(needed) ? ` p${Math.min(...thin)} takes ${needed} requests.` : ''}`,
    },
    !figure.details.isSummary && {
      kind: 'note',
      text: `Percentiles follow the ${figure.details.rule} rule: ${RULES[figure.details.rule]}.`,
    },
    figure.details.isHistogram && {
      kind: 'note',
      text: 'The requests come as a histogram, and several are merged by their counts. A percentile is the upper end of its bucket.',
    },
    figure.details.isSummary && {
      kind: 'note',
      text: 'Tail shares cannot be had from a summary: it does not say which segments were slow in the same request. That takes the raw samples.',
    },
  ];
  return notes.filter((note) => note !== false);
}
