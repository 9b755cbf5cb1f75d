import { extent } from 'd3-array';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import type { Band, BandChart } from '../chart.ts';
import type { Mark, Scales } from '../marks/mark.ts';
import { drawMarks, type Layer, placesOf } from '../marks/render.ts';
import { namesIn } from '../names.ts';
import { axisRemark, NOTHING_MEASURED } from '../points.ts';
import { isOffScale, linearDomain, linearScale, logScale, OFF_SCALE, type Scale, type Tick } from '../scale.ts';
import { tipOf } from '../tips.ts';
import { above, beside, type Entry, type Layout } from './band-layout.ts';
import { cardBands } from './card.ts';
import { type Drawing, gap, heading, moved, remark, stacked, type Viewport } from './drawing.ts';
import { group, line, rect } from './markup.ts';
import { phrases, type Span } from './text.ts';
import { evenTicks, tickRow, topTickRow } from './ticks.ts';

const MANY_ROWS = 12;
/** A plot taller than this has gridlines, and its scale at the top too. */
const TALL = 320;

/** The least and the greatest x of a band's marks, and the least that a log axis can hold. */
function reachOf({ marks }: Band): number[] {
  let [low, high, least] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (const mark of marks)
    for (const place of placesOf(mark)) {
      const x = place[0];
      low = Math.min(low, x);
      high = Math.max(high, x);
      if (x > 0) least = Math.min(least, x);
    }
  return [low, least, high].filter(Number.isFinite);
}

/** The values that the axis must hold. */
export const bandValues = ({ bands, references = [] }: BandChart): number[] => references.concat(...bands.map(reachOf));

const startsAtZero = ({ fromZero, value }: BandChart): boolean => fromZero && value.scale === 'linear';

function scaleOf(chart: BandChart, values: number[], count: number): Scale {
  if (chart.value.scale === 'log') return logScale(values, count, true, chart.value.unit);
  const [low = 0, high = 0] = extent(values);
  return chart.fromZero || low === high
    ? linearScale(linearDomain(values, true), count, false)
    : linearScale([low, high], count, true);
}

/** What is printed for a band: its value, the caveats on it, and details such as its range. */
function readingOf({ datum }: Band, chart: BandChart, withDetails: boolean): Span[] {
  const { text, value, note, spread, aside = '' } = datum;
  return [
    { text, style: value === null ? 'quiet' : 'strong' },
    { text: note ?? '', style: 'caveat' },
    { text: isOffScale(value, chart.value.scale) ? OFF_SCALE : '', style: 'quiet' },
    { text: withDetails && spread && spread.low !== spread.high ? (spread.brief ?? spread.text) : '', style: 'quiet' },
    { text: withDetails ? aside : '', style: 'quiet' },
  ];
}

const isRounds = (mark: Mark): boolean => mark.type === 'dot' && mark.look === 'round';

function plot(chart: BandChart, bands: Band[], scale: Scale, layout: Layout, viewport: Viewport): string {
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
  const layers = bands.map(({ marks, colour, emphasis }, index): Layer => {
    const { y = 0, thickness = 0 } = places[index] ?? {};
    return {
      marks: (viewport.mini ? marks.filter((mark) => !isRounds(mark)) : marks).map((mark) => ({
        colour,
        emphasis,
        ...mark,
      })),
      scales: on((offset) => y - (offset * thickness) / 2),
    };
  });
  const { markup } = drawMarks(uprights(chart.references ?? []), ...layers, uprights(startsAtZero(chart) ? [0] : []));
  const targets = viewport.targets?.('bands', () =>
    bands.map(({ datum, series }, index) => ({
      at: datum.value === null ? 0 : scale.at(datum.value),
      y: places[index]?.y ?? 0,
      tip: () => tipOf(datum, series, chart.value.scale),
    })),
  );
  return markup + group('class="ph-c-halo"', layout.words) + (targets ?? '');
}

/** Under labels that stand above their bands, gridlines run on between the rulers, and the words' halo hides them. */
function gridlines(ticks: readonly Tick[], { stretches, rulers, height }: Layout, isBeside: boolean): string {
  const spans = isBeside
    ? stretches
    : [0, ...rulers.map((y) => y + 24)].map((from, index) => [from, rulers[index] ?? height]);
  const lines = spans.flatMap(([from = 0, to = 0]) => ticks.map(({ at }) => line(at, from, at, to)));
  return group('class="ph-c-grid"', lines.join(''));
}

/** The whole length of the axis, behind each band. */
const tracks = (bands: readonly Band[], { places }: Layout): string =>
  places
    .map(({ y, thickness }, index) =>
      bands[index]?.datum.value === null ? '' : rect(0, 1, y - thickness / 2, thickness, 'class="ph-c-track"'),
    )
    .join('');

/** Named bands of marks along one value axis. */
export function drawBands(chart: BandChart, viewport: Viewport): Drawing {
  const { mini, panel, width } = viewport;
  const names = panel?.names ?? namesIn([chart]);
  const all = chart.bands;
  const bands = mini ? cardBands(all, viewport.focus ?? []) : all;
  const values = panel?.values ?? bandValues(mini && viewport.focus?.length ? { ...chart, bands } : chart);
  const scale = scaleOf(chart, values, width < 400 ? 4 : 5);
  const barMargin = mini ? 0 : 3;
  const margin = startsAtZero(chart) ? barMargin : 6;
  const start = startsAtZero(chart) ? scale.at(0) : 0;
  const entriesOf = (withDetails: boolean): Entry[] =>
    bands.map((band) => ({
      label: names.short(band.label),
      heading: band.heading && names.short(band.heading),
      reading: phrases(readingOf(band, chart, withDetails), width - 2 * margin),
      end: Math.max(start, ...reachOf(band).map(scale.at)),
    }));
  const build = { thickness: chart.thickness, hasRounds: bands.some(({ marks }) => marks.some(isRounds)) };
  const isNarrow = width < 400;
  const layBeside = (entries: Entry[]): Layout | null =>
    panel?.isCramped
      ? null
      : (beside(entries, viewport, build, 1) ?? (isNarrow ? null : beside(entries, viewport, build, 2)));
  const full = entriesOf(!mini && !panel);
  const roomy = layBeside(full);
  // Where there are many bands, their details give way before their labels do. The table has them.
  const brief = !roomy && bands.length > MANY_ROWS ? entriesOf(false) : null;
  const compact = roomy ?? (brief && layBeside(brief));
  const layout = compact ?? above(brief && isNarrow ? brief : full, viewport, build, margin);
  const { frame } = layout;
  const { left, right } = frame;

  const hasAxis = !mini && values.some((value) => chart.value.scale === 'log' || value !== 0);
  const ticks = hasAxis ? evenTicks(scale.ticks, frame) : [];
  const isTall = hasAxis && layout.height > TALL;
  const backdrop =
    (compact ? '' : tracks(bands, layout)) + (compact || isTall ? gridlines(ticks, layout, compact !== null) : '');
  const rulers = layout.rulers.map((y) => moved(tickRow(ticks, frame).markup, 0, y)).join('');
  const block = stacked([
    panel?.isTitled === false
      ? gap(0)
      : heading(chart.value.title, uncapitalize(chart.categoryTitle), axisRemark(chart), viewport, left),
    remark(panel ? '' : names.remark, width, left, mini ? 2 : 5),
    gap(mini || panel ? 4 : 10),
    remark(all.length > 0 ? '' : NOTHING_MEASURED, width, left),
    isTall ? topTickRow(ticks, frame) : gap(0),
    { markup: backdrop + rulers + plot(chart, bands, scale, layout, viewport), height: layout.height },
    tickRow(ticks, frame),
    remark(bands.length < all.length ? `and ${all.length - bands.length} more` : '', width, left),
  ]);
  const suitsAnyWidth = roomy?.isAtEase && bands.length > MANY_ROWS;
  return { left, right, isCramped: !compact, suitsAnyWidth, ...block };
}
