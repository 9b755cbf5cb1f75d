import { extent } from 'd3-array';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import type { Band, BandChart } from '../chart.ts';
import type { Mark, Scales } from '../marks/mark.ts';
import { drawMarks, type Layer, placesOf } from '../marks/render.ts';
import { axisRemark, NOTHING_MEASURED } from '../points.ts';
import { isOffScale, linearDomain, linearScale, logScale, OFF_SCALE, type Scale } from '../scale.ts';
import { tipOf } from '../tips.ts';
import { above, beside, type Entry, type Layout } from './band-layout.ts';
import { type Block, type Drawing, gap, heading, remark, stacked, type Viewport } from './drawing.ts';
import { group } from './markup.ts';
import { phrases, type Span } from './text.ts';
import { tickRow } from './ticks.ts';

const MINI_ROWS = 6;
const MANY_ROWS = 24;

const xsOf = ({ marks }: Band): number[] => marks.flatMap((mark) => placesOf(mark).map(([x]) => x));

/** The values that the axis must hold. */
export const bandValues = ({ bands, references = [] }: BandChart): number[] => bands.flatMap(xsOf).concat(references);

const startsAtZero = ({ fromZero, value }: BandChart): boolean => fromZero && value.scale === 'linear';

function scaleOf(chart: BandChart, values: number[], count: number): Scale {
  if (chart.value.scale === 'log') return logScale(values, count, true);
  const [low = 0, high = 0] = extent(values);
  return chart.fromZero || low === high
    ? linearScale(linearDomain(values, true), count, false)
    : linearScale([low, high], count, true);
}

/** What is printed for a band: its value, the caveats on it, and its range. */
function readingOf({ datum }: Band, chart: BandChart, withRange: boolean): Span[] {
  const { text, value, note, spread } = datum;
  return [
    { text, style: value === null ? 'quiet' : 'strong' },
    { text: note ?? '', style: 'caveat' },
    { text: isOffScale(value, chart.value.scale) ? OFF_SCALE : '', style: 'quiet' },
    { text: withRange && spread && spread.low !== spread.high ? (spread.brief ?? spread.text) : '', style: 'quiet' },
  ];
}

const isDetail = (mark: Mark): boolean => mark.type === 'dot' && mark.look === 'round';

function plot(chart: BandChart, entries: Entry[], scale: Scale, layout: Layout, viewport: Viewport): Block {
  const { height, frame, places } = layout;
  const on = (y: Scales['y']): Scales => ({
    x: scale.at,
    y,
    isOff: ([x]) => isOffScale(x, chart.value.scale),
    width: frame.width,
    height,
  });
  const uprights = (xs: readonly number[]): Layer => ({
    marks: xs.flatMap((x) =>
      layout.stretches.map(([from, to]): Mark => ({ type: 'rule', from: [x, from], to: [x, to], ink: 'quiet' })),
    ),
    scales: on((y) => y),
  });
  const layers = entries.map(({ marks, colour, emphasis }, index): Layer => {
    const { y = 0, thickness = 0 } = places[index] ?? {};
    return {
      marks: marks.flatMap((mark) => (viewport.mini && isDetail(mark) ? [] : { colour, emphasis, ...mark })),
      scales: on((offset) => y - (offset * thickness) / 2),
    };
  });
  const { markup } = drawMarks(uprights(chart.references ?? []), ...layers, uprights(startsAtZero(chart) ? [0] : []));
  const targets = viewport.targets?.('bands', () =>
    entries.map(({ datum, series }, index) => ({
      at: datum.value === null ? 0 : scale.at(datum.value),
      y: places[index]?.y ?? 0,
      tip: () => tipOf(datum, series, chart.value.scale),
    })),
  );
  return { markup: layout.backdrop + markup + group('class="ph-c-halo"', layout.words) + (targets ?? ''), height };
}

/** The first bands, ending with a whole group where there is one. */
function firstBands(bands: Band[]): Band[] {
  if (bands.length <= MINI_ROWS) return bands;
  const nextGroup = bands.slice(0, MINI_ROWS + 1).findLastIndex(({ heading: title }) => title !== undefined);
  return bands.slice(0, nextGroup > 0 ? nextGroup : MINI_ROWS - 1);
}

/** Named bands of marks along one value axis. */
export function drawBands(chart: BandChart, viewport: Viewport): Drawing {
  const { mini, panel } = viewport;
  const all = chart.bands;
  const bands = mini ? firstBands(all) : all;
  const values = panel?.values ?? bandValues(chart);
  const scale = scaleOf(chart, values, viewport.width < 400 ? 4 : 5);
  const barMargin = mini ? 0 : 3;
  const margin = startsAtZero(chart) ? barMargin : 6;
  const entries = bands.map((band) => ({
    ...band,
    reading: phrases(readingOf(band, chart, !mini && !panel), viewport.width - 2 * margin),
    end: xsOf(band).reduce((most, x) => Math.max(most, scale.at(x)), startsAtZero(chart) ? scale.at(0) : 0),
  }));
  const thickness = mini ? undefined : chart.thickness;
  const compact = panel?.isCramped ? null : beside(entries, scale, viewport, thickness);
  const layout = compact ?? above(entries, viewport, margin, thickness);
  const { left, right } = layout.frame;

  const hasExtent = values.some((value) => chart.value.scale === 'log' || value !== 0);
  const block = stacked([
    panel?.isTitled === false
      ? gap(0)
      : heading(chart.value.title, uncapitalize(chart.categoryTitle), axisRemark(chart), viewport, left),
    gap(mini || panel ? 4 : 10),
    remark(all.length > 0 ? '' : NOTHING_MEASURED, viewport.width, left),
    plot(chart, entries, scale, hasExtent ? layout : { ...layout, backdrop: '' }, viewport),
    hasExtent && !mini ? tickRow(scale.ticks, layout.frame) : gap(0),
    remark(bands.length < all.length ? `and ${all.length - bands.length} more` : '', viewport.width, left),
  ]);
  return { left, right, isCramped: !compact, suitsAnyWidth: compact !== null && bands.length > MANY_ROWS, ...block };
}
