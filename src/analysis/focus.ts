import { groupBy, unique } from '../base/collections.ts';
import type { Place } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import type { Reference } from '../model/schemas/props.ts';
import { PAIRS_FOR_TEST } from '../stats/wilcoxon.ts';
import { readAmount } from './claims/amounts.ts';
import type { Caveat } from './data/caveat.ts';
import { mapSample } from './data/sample.ts';
import { converting } from './display.ts';
import type { Figure, Frame, Metric, Series } from './figure.ts';
import { baselinesOf } from './figures/baselines.ts';
import { findSeries } from './figures/find.ts';
import { mapSeries, titleInFacet } from './figures/points.ts';
import { uncapitalize } from './figures/titles.ts';
import { invalidUse, requireDirection } from './refusals.ts';
import { bestAtX } from './transforms/at-x.ts';
import { combined } from './transforms/combine.ts';
import { hasRatio } from './transforms/normalise.ts';
import { transposed } from './transforms/transpose.ts';

// `atX` and `overall` reduce each series to one value. Props then point into a figure of those, as into any other.

const PAIRWISE = ['higher', 'lower', 'better', 'worse', 'similar', 'above', 'below'];

interface Focus {
  figure: Figure;
  props: Reference;
}

function reduced({ figure, props }: Focus, place: Place, reduce: (series: Series[]) => Frame): Focus {
  for (const [point, series] of [
    ['of', 'series'],
    ['to', 'toSeries'],
  ] as const) {
    if (props[point] === undefined || props[series] === undefined) continue;
    const message = `With ${props.atX === undefined ? '"overall"' : '"atX"'} each series has one value, so there is no point left to name.`;
    throw invalidUse(place, message, `Remove "${point}".`);
  }
  const nameOf = (name: string | undefined): string | undefined =>
    name === undefined ? undefined : (findSeries(figure, name, place).name ?? undefined);
  const frames = [...groupBy(figure.series, ({ facet }) => facet).values()].map(reduce);
  const series = frames.flatMap((frame) => frame.series);
  const baseline = nameOf(props.to ?? props.toSeries ?? figure.spec.baselineSeries);
  const spec = { ...figure.spec, baseline, baselineSeries: undefined };
  const categories = unique(frames.flatMap((frame) => frame.categories));
  const shape = { spec, series, layout: { ...figure.layout, categories, xColumn: null } };
  return {
    figure: {
      ...figure,
      ...shape,
      categories,
      xTitle: figure.seriesTitle ?? figure.xTitle,
      points: series.flatMap(({ points }) => points),
      baselines: spec.baseline === undefined ? new Map() : baselinesOf(shape),
    },
    props: {
      ...props,
      of: nameOf(props.of ?? props.series),
      to: nameOf(props.to ?? props.toSeries),
      across: undefined,
      series: undefined,
      toSeries: undefined,
    },
  };
}

/** The figure at an operating point: each series' best among its points at or better than `atX`. */
function focusAtX(focus: Focus, atX: string, place: Place): Focus {
  const { figure } = focus;
  const { xMetric, metric, spec, layout } = figure;
  if (!xMetric) {
    const message = `"atX" reads a trade-off between two measures, and the figure ${quote(spec.id)} is none.`;
    throw invalidUse(place, message, 'Add "frontier: true" to a line or a scatter, or name a point with of="…".');
  }
  const [betterX, betterY] = [
    requireDirection(xMetric, { figure, place }),
    requireDirection(metric, { figure, place }),
  ];
  const { value: x, text: amount } = readAmount('atX', atX, xMetric, place);
  const text = `at ${uncapitalize(xMetric.label)} ${amount} or ${betterX}`;
  return reduced(focus, place, (series) =>
    mapSeries(bestAtX({ series }, { x, betterX, betterY, text }), ({ points, facet }) =>
      points.map((point) => ({ ...point, title: titleInFacet(layout, facet, point.title) })),
    ),
  );
}

/**
 * The figure as each series' geometric mean ratio to the baseline series. All that a claim is about are taken over the
 * same points: those of a pair, or for a rank those that every series has.
 */
function focusOverall(focus: Focus, place: Place): Focus {
  const { figure, props } = focus;
  const isAmongAll = !PAIRWISE.includes(props.is ?? '');
  const { spec, layout } = figure;
  if (figure.kind.restsOn !== 'rounds' || unique(figure.series.map(({ name }) => name)).length < 2)
    throw invalidUse(
      place,
      `"overall" sets series against each other, and the figure ${quote(spec.id)} has none to set.`,
      'Remove "overall".',
    );
  if ((props.metric ?? props.at ?? props.atX) !== undefined)
    throw invalidUse(place, '"overall" is about the figure\'s own values.', 'Remove "metric", "at" and "atX".');
  const [subject, other] = [props.of ?? props.series, props.to ?? props.toSeries ?? spec.baselineSeries].map((name) =>
    name === undefined ? undefined : findSeries(figure, name, place).name,
  );
  if (other === undefined && !isAmongAll)
    throw invalidUse(
      place,
      'This does not say which series to set it against.',
      'Add toSeries="…", or give the figure a "baselineSeries".',
    );
  const metric: Metric = {
    ...figure.metric,
    name: 'overall',
    label: `Overall ratio in ${uncapitalize(figure.metric.label)}`,
    unit: null,
    display: null,
    decimals: 2,
    isIndex: true,
  };

  return reduced(focus, place, (all) => {
    const involved =
      isAmongAll || subject === undefined ? all : all.filter(({ name }) => name === subject || name === other);
    const tests = transposed({ series: involved });
    const shared = tests.series.filter(({ points }) => points.filter(hasRatio).length === involved.length);
    const ratios = mapSeries({ ...tests, series: shared }, ({ points }) => {
      const to = points.find(({ x }) => x === other) ?? points[0];
      return points.map((point) => {
        const base = converting(to?.metric.unit ?? null, point.metric.unit)(to?.sample.value ?? Number.NaN);
        return { ...point, sample: mapSample(point.sample, (value) => value / base) };
      });
    });
    const gaps = mapSeries(tests, ({ points }) =>
      points.map((point) => ({ ...point, sample: { ...point.sample, value: null } })),
    );
    return mapSeries(combined(shared.length > 0 ? ratios : gaps, layout, metric), ({ points }) =>
      points.map((point) => {
        const [count, of] = [shared.length, tests.series.length];
        const partial: Caveat[] = count > 0 && count < of ? [{ kind: 'partial', count, of }] : [];
        // Too few points can never pass a paired test, so there the rounds' ranges decide.
        const { byTest, ...sample } = { ...point.sample, caveats: [...point.sample.caveats, ...partial] };
        return {
          ...point,
          title: `${point.title} overall`,
          sample: shared.length < PAIRS_FOR_TEST ? sample : { ...sample, byTest },
        };
      }),
    );
  });
}

/** The figure that some props point into, and the props as they apply to it. */
export function focusOn(focus: Focus, place: Place): Focus {
  const { overall, atX } = focus.props;
  if (overall) return focusOverall(focus, place);
  return atX === undefined ? focus : focusAtX(focus, atX, place);
}
