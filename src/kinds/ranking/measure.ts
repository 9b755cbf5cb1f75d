import { findNamed } from '../../analysis/data/labels.ts';
import { unmeasured } from '../../analysis/data/sample.ts';
import type { Figure, Frame, Metric, Point } from '../../analysis/figure.ts';
import type { Layout } from '../../analysis/figures/layout.ts';
import type { Measured, Measurement } from '../../analysis/kind.ts';
import { combined } from '../../analysis/transforms/combine.ts';
import { hasRatio, timesWorse } from '../../analysis/transforms/normalise.ts';
import { ranksOf } from '../../analysis/transforms/rank.ts';
import { remember } from '../../base/collections.ts';
import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { countOf, quote } from '../../base/text.ts';
import { placeOf } from '../../model/source.ts';
import { directionFor, inOrder, pickedFrame } from '../shared/plain.ts';
import { tickedIn } from '../shared/ticked-off.ts';
import { describeGaps, type Gap, gapsIn, withGapRule } from './gaps.ts';
import type { RankingKeys } from './keys.ts';
import { type Standing, standingsOf, type Upset, upsetsOf } from './standings.ts';

export const SCORE: Metric = {
  name: 'score',
  label: 'Score',
  unit: null,
  display: null,
  better: 'lower',
  decimals: 2,
  isIndex: true,
};
const MAX_NAMED_GAPS = 6;

/** A point that stands in for a gap has no standing. */
export type SystemPoint = Point & { standing?: Standing };

export interface Ranking {
  /** Every result as measured, with a series for each test. */
  results: Frame;
  /** The ratios that the scores are made of. */
  scored: Frame;
  /** How many tests some system of the figure has a result for. */
  testCount: number;
  gaps: Gap[];
  hidden: Point[];
  upsets: Upset[];
}

export type RankingFigure = Figure<RankingKeys, SystemPoint, Ranking>;

// A reader's choices change the scores, and never the results that they are made of.
const measuredResults = new WeakMap<Layout, Frame>();

function hiddenSystems({ spec, data, layout, published }: Measurement<RankingKeys>): Set<string> {
  const names = (spec.hide ?? []).flatMap((wanted, index) => {
    const name = findNamed(layout.categories, (x) => x, wanted);
    // It may be missing from this panel, or filtered out, and still be no typo.
    const [column, other] = layout.roles.x;
    const isKnown =
      other === undefined
        ? data.published.labels(column ?? '')?.codeOf(wanted) !== undefined
        : layout.facets.length > 0;
    if (name !== undefined || isKnown || published) return name ?? [];
    const message = `The figure ${quote(spec.id)} has no system ${quote(wanted)} to hide.`;
    throw new Problem(
      error(
        'unknown-point',
        placeOf(spec.source, 'hide', index),
        message,
        suggest(wanted, layout.categories, 'systems'),
      ),
    );
  });
  return new Set(names);
}

function gapProblem({ spec }: Measurement<RankingKeys>, gaps: Gap[], problem: string, fix: string): Diagnostic {
  const message = `The ranking ${quote(spec.id)} ${problem}: ${describeGaps(gaps, MAX_NAMED_GAPS)}.`;
  return error('missing-results', placeOf(spec.source, 'missing'), message, fix);
}

/** Why the systems cannot be scored, if they cannot. */
function refusalOf(panel: Measurement<RankingKeys>, gaps: Gap[], scored: Frame): Diagnostic | null {
  if (gaps.length === 0) return null;
  if (!panel.spec.missing) {
    const fix =
      'Add "missing: common" to score only the tests that all have, "missing: skip" to score each on its own tests, or "missing: penalty" to count a gap as twice the worst ratio on its test.';
    return gapProblem(
      panel,
      gaps,
      `lacks ${countOf(gaps.length, 'result')}, and does not say what to do about it`,
      fix,
    );
  }
  const fix = 'Use "missing: skip" or "missing: penalty", or leave systems out with "where".';
  return scored.series.length === 0 ? gapProblem(panel, gaps, 'has no test that all its systems have', fix) : null;
}

export function measureRanking(panel: Measurement<RankingKeys>): Measured<SystemPoint, Ranking> {
  const { spec, layout, published, diagnostics } = panel;
  const results = remember(measuredResults, layout, () => pickedFrame(panel));
  const ratios = timesWorse(tickedIn(results, spec), directionFor(panel, 'y'));
  const hidden = hiddenSystems(panel);
  // A system that the run knows nothing of has no gaps to fill: it was not measured.
  const firstCells = new Map<string, Point>();
  for (const { points } of ratios.series)
    for (const point of points) if (point.rows.length > 0 && !firstCells.has(point.x)) firstCells.set(point.x, point);
  const present = [...firstCells.values()];
  const tests = ratios.series.filter(({ points }) => points.some((point) => !hidden.has(point.x) && hasRatio(point)));
  const gaps = gapsIn(
    tests,
    present.filter(({ x }) => !hidden.has(x)),
  );
  const categories = ratios.categories.filter((x) => !hidden.has(x));
  if (categories.length === 0 && !spec.without)
    throw new Problem(
      error(
        'empty-figure',
        placeOf(spec.source, 'hide'),
        `The figure ${quote(spec.id)} hides every system.`,
        'Shorten its "hide".',
      ),
    );
  const scored = withGapRule({ categories, series: tests }, gaps, spec.missing ?? 'skip');
  const refusal = refusalOf(panel, gaps, scored);
  // Another run, or a reader's choice, may well be partial. Its scores are then unknown, and the figure is not wrong.
  if (refusal && !published && !spec.without) throw new Problem(refusal);
  if (refusal) diagnostics.push({ ...refusal, severity: 'warning' });

  // Alone, a system is the best on every test, whatever it measured.
  const canScore = !refusal && (present.length > 1 || !published);
  const scores = new Map(
    canScore ? combined(scored, layout, SCORE).series[0]?.points.map((point) => [point.x, point]) : [],
  );
  const everySystem = combined(
    {
      categories,
      series: results.series.map((one) => ({ ...one, points: one.points.filter(({ x }) => !scores.has(x)) })),
    },
    layout,
    SCORE,
  );
  for (const point of everySystem.series[0]?.points ?? [])
    scores.set(point.x, { ...point, count: 0, sample: point.sample.value === null ? point.sample : unmeasured() });
  const points = categories.flatMap((x) => scores.get(x) ?? []);
  const standings = standingsOf(points, scored, ranksOf(points, 'lower'));
  const frame = {
    categories,
    series: [{ name: null, label: null, facet: layout.facets[0]?.name ?? null, points: standings, omitted: [] }],
  };
  return {
    ...inOrder(frame, panel, spec.sort ?? 'best'),
    metric: SCORE,
    details: {
      results,
      scored,
      testCount: tests.length,
      gaps,
      hidden: present.filter(({ x }) => hidden.has(x)),
      upsets: upsetsOf(standings, scored),
    },
  };
}
