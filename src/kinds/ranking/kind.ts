import { singleValue } from '../../analysis/data/sample.ts';
import type { Reading } from '../../analysis/figure.ts';
import { readingOf } from '../../analysis/figures/points.ts';
import { refuseAt } from '../../analysis/figures/read.ts';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import type { ReadRequest } from '../../analysis/kind.ts';
import { invalidUse } from '../../analysis/refusals.ts';
import { capitalize, columnKey, quote } from '../../base/text.ts';
import type { BandChart } from '../../charts/chart.ts';
import type { ColourOf, Kind } from '../kind.ts';
import { axisStyleOf } from '../shared/axis-style.ts';
import { bandChart } from '../shared/band-chart.ts';
import { plain } from '../shared/plain.ts';
import { rankingChoices } from './choices.ts';
import { type RankingKeys, rankingMistakes, rankingRoles, rankingSchema } from './keys.ts';
import { measureRanking, type Ranking, type RankingFigure, SCORE, type SystemPoint } from './measure.ts';
import { rankingReport, rankingSheet, rankingTables } from './tables.ts';
import { rankingGlance, rankingNotes, rankingTakeaway, scoreText } from './words.ts';

function readSystem(figure: RankingFigure, point: SystemPoint, request: ReadRequest): Reading {
  refuseAt(figure, request);
  const name = columnKey(request.metric ?? SCORE.name);
  if (name === SCORE.name) return readingOf(point);
  if (name !== 'wins' && name !== 'tests') {
    const message = `A system of the ranking ${quote(figure.spec.id)} has a score over many tests, and no one ${quote(request.metric ?? '')}.`;
    throw invalidUse(request.place, message, 'Use metric="wins" or "tests", or quote one test from a matrix.');
  }
  const count = point.standing?.rank ? (name === 'wins' ? point.standing.wins : (point.count ?? 0)) : null;
  const sample = singleValue(count);
  return {
    ...readingOf(point),
    metric: { ...SCORE, name, label: capitalize(name), better: 'higher', decimals: 0, isIndex: false },
    // A count is exact.
    sample: count === null ? sample : { ...sample, range: { low: count, high: count } },
  };
}

function rankingChart(figure: RankingFigure, colourOf: ColourOf): BandChart {
  const { testCount } = figure.details;
  const chart = bandChart(figure, colourOf, axisStyleOf(SCORE, figure.points), (point, datum) => {
    const { value } = datum;
    const isPartial = value !== null && figure.spec.missing === 'skip' && point.count !== testCount;
    const aside = isPartial ? `${point.count} of ${testCount} tests` : undefined;
    return {
      datum: { ...datum, spread: null, n: null, aside, ...(value !== null && { text: scoreText(point) }) },
      marks:
        value === null
          ? []
          : [
              { type: 'rule', from: [1, 0], to: [value, 0] },
              { type: 'dot', points: [[value, 0]] },
            ],
    };
  });
  return {
    ...chart,
    notes: [],
    value: { title: 'Score (times worse than the best)', scale: figure.spec.scale ?? 'log' },
    references: [1],
  };
}

export const ranking = {
  schema: rankingSchema,
  takes: ['x', 'y', 'pick', 'sort', 'top', 'highlight', 'baseline', 'scale'],
  restsOn: 'tests',
  limit: { most: 500_000, things: 'results' },
  mistakes: rankingMistakes,
  roles: rankingRoles,
  measure: measureRanking,
  title: ({ xTitle, layout, data }) =>
    `${xTitle} ranked by ${layout.roles.measured
      .map((name) => uncapitalize(data.metric(name).label))
      .slice(0, 4)
      .join(', ')}${layout.roles.measured.length > 4 ? ' and more' : ''}`,
  compares: () => true,
  read: readSystem,
  coloured: plain.coloured,
  varied: ({ xTitle, seriesTitle, layout }) => [
    { title: xTitle, values: layout.categories },
    { title: seriesTitle ?? 'Test', values: layout.series.map(({ label }) => label ?? '') },
  ],
  charts: (figure, colourOf) => [rankingChart(figure, colourOf)],
  tables: rankingTables,
  glance: rankingGlance,
  takeaway: rankingTakeaway,
  notes: rankingNotes,
  download: rankingSheet,
  report: rankingReport,
  choosing: rankingChoices,
} satisfies Kind<RankingKeys, SystemPoint, Ranking>;
