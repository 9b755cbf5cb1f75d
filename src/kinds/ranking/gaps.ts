import { hasFailed } from '../../analysis/data/caveat.ts';
import { singleValue } from '../../analysis/data/sample.ts';
import type { Frame, Point, Series } from '../../analysis/figure.ts';
import { mapSeries } from '../../analysis/figures/points.ts';
import { hasRatio } from '../../analysis/transforms/normalise.ts';
import { groupBy } from '../../base/collections.ts';
import { countOf, listOf } from '../../base/text.ts';
import type { GapRule } from './keys.ts';

/** A missing result counts as this many times the worst ratio on its test. */
const PENALTY = 2;

/** A test on which a system has no result. `cell` is there if it has rows all the same. */
export interface Gap {
  system: Point;
  test: Series;
  cell: Point | undefined;
}

/** `systems` has a cell of each system that is scored. */
export const gapsIn = (tests: Series[], systems: Point[]): Gap[] =>
  tests.flatMap((test) => {
    const cells = new Map<string, Point>();
    for (const point of test.points) cells.set(point.x, point);
    return systems
      .map((system) => ({ system, test, cell: cells.get(system.x) }))
      .filter(({ cell }) => !cell || !hasRatio(cell));
  });

/** `a has no result for one and two; b failed on three`. */
export function describeGaps(gaps: Gap[], most: number): string {
  const why = ({ cell }: Gap): string => {
    if (cell && hasFailed(cell.sample)) return 'failed on';
    return cell?.sample.placeholder === '[not above zero]' ? 'has no value above zero for' : 'has no result for';
  };
  const bySystem = [...groupBy(gaps, ({ system }) => system)];
  const clauses = bySystem.slice(0, most).map(([system, own]) => {
    const reasons = [...groupBy(own, why)].map(
      ([verb, same]) =>
        `${verb} ${listOf(
          same.map(({ test }) => test.label ?? ''),
          2,
        )}`,
    );
    return `${system.xTitle} ${reasons.join(', and ')}`;
  });
  const rest = bySystem.length - clauses.length;
  return [...clauses, ...(rest > 0 ? [`${countOf(rest, 'more system has', 'more systems have')} gaps`] : [])].join(
    '; ',
  );
}

/** A frame of ratios after the rule for its gaps. */
export function withGapRule(ratios: Frame, gaps: Gap[], rule: GapRule): Frame {
  const byTest = groupBy(gaps, ({ test }) => test);
  if (rule === 'skip') return ratios;
  if (rule === 'common') return { ...ratios, series: ratios.series.filter((test) => !byTest.has(test)) };
  return mapSeries(ratios, (test) => {
    const results = test.points.filter(hasRatio);
    const worst = results.reduce((most, { sample }) => Math.max(most, sample.value ?? 0), 1);
    const penalties = (byTest.get(test) ?? []).map(({ system }) => ({
      ...system,
      series: test.name,
      rows: [],
      loss: null,
      sample: singleValue(PENALTY * worst),
    }));
    return [...results, ...penalties];
  });
}
