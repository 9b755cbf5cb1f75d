import { uncapitalize } from '../../analysis/figures/titles.ts';
import type { BarChart } from '../chart.ts';
import { axisRemark, NOTHING_MEASURED } from '../points.ts';
import { drawnValues, linearDomain, linearScale, logScale, type Scale } from '../scale.ts';
import { type Row, readingOf, rowsOf } from './bar-rows.ts';
import { type Band, roundDots, valueShape, whisker } from './bar-shapes.ts';
import { type Block, type Drawing, gap, heading, remark, stacked, type Viewport } from './drawing.ts';
import { group, line, rect, text } from './markup.ts';
import { LINE_HEIGHT, type Phrase, phrases, widest } from './text.ts';
import { type Frame, tickRow } from './ticks.ts';

const MINI_ROWS = 6;
const MANY_ROWS = 24;
const GUTTER = 10;
/** Labels go beside the bars only if the bars keep this much of the width. */
const MIN_PLOT = 0.45;

interface Entry extends Row {
  reading: Phrase[];
  /** Where the bar, its whisker and its rounds end. */
  end: number;
}

interface Layout {
  frame: Frame;
  /** Each row's middle. */
  bands: Band[];
  backdrop: string;
  /** The line that bars start from. */
  baseline: string;
  words: string;
  height: number;
}

const lines = (phrase: readonly Phrase[], at: number, dx: number, top: number, anchor: 'start' | 'end'): string =>
  phrase.map(({ markup }, index) => text(at, dx, top + (index + 0.5) * LINE_HEIGHT, markup, anchor)).join('');

/** Labels to the left of the bars, and values at their ends. Null if that leaves the bars too short. */
function beside(entries: Entry[], scale: Scale, viewport: Viewport): Layout | null {
  const labelWidth = Math.min(widest(entries.map((entry) => entry.label)), viewport.width * 0.3);
  const headingWidth = widest(
    entries.map((entry) => entry.heading ?? ''),
    true,
  );
  const headsRow = headingWidth > 0 && headingWidth + labelWidth < viewport.width * 0.3 && !viewport.mini;
  const left = Math.ceil(labelWidth + GUTTER + (headsRow ? headingWidth + 2 * GUTTER : 0));
  const rest = viewport.width - left;
  const width = entries.reduce(
    (least, { reading, end }) =>
      Math.min(least, Math.floor((rest - GUTTER - (reading[0]?.width ?? 0)) / (end || 1e-9))),
    rest - 2,
  );
  const labels = entries.map((entry) => phrases([{ text: entry.label, style: 'plain' }], labelWidth, 3));
  const mostLines = viewport.width < 400 ? 1 : 2;
  if (width < viewport.width * MIN_PLOT || labels.some((label) => label.length > mostLines)) return null;

  const fullThickness = entries.length > 12 ? 16 : 22;
  const fullSpacing = headingWidth > 0 ? 5 : fullThickness / 2;
  const [thickness, spacing] = viewport.mini ? [12, 4] : [fullThickness, fullSpacing];
  const bands: Band[] = [];
  // The axis stops at each heading that crosses it, and so does not run through its letters.
  const stretches = [{ from: 0, to: 0 }];
  let words = '';
  let y = 0;
  for (const [index, { heading: title, reading, end }] of entries.entries()) {
    const label = labels[index] ?? [];
    const height = Math.max(thickness, label.length * LINE_HEIGHT) + spacing;
    if (title !== null) {
      const head = phrases([{ text: title, style: 'strong' }], viewport.width, viewport.mini ? 1 : 2);
      if (index > 0) y += viewport.mini ? 2 : 12;
      words += lines(head, 0, -left, headsRow ? y + (height - LINE_HEIGHT) / 2 : y, 'start');
      if (!headsRow) {
        y += head.length * LINE_HEIGHT + 1;
        stretches.push({ from: y, to: y });
      }
    }
    words += lines(label, 0, -GUTTER, y + (height - label.length * LINE_HEIGHT) / 2, 'end');
    words += lines(reading, end, GUTTER - 2, y + (height - LINE_HEIGHT) / 2, 'start');
    bands.push({ y: y + height / 2, thickness });
    y += height;
    Object.assign(stretches.at(-1) ?? {}, { to: y });
  }
  const backdrop = viewport.mini
    ? ''
    : group('class="ph-c-grid"', scale.ticks.map(({ at }) => line(at, 0, at, y)).join(''));
  return {
    frame: { left, right: rest - width, width },
    bands,
    backdrop,
    baseline: stretches.map(({ from, to }) => (to > from ? line(scale.at(0), from, scale.at(0), to) : '')).join(''),
    words,
    height: y,
  };
}

/** Each label and value above its bar, which then has the whole width. */
function above(entries: Entry[], scale: Scale, viewport: Viewport, margin: number): Layout {
  const width = viewport.width - 2 * margin;
  const thickness = viewport.mini ? 8 : 16;
  const bands: Band[] = [];
  let words = '';
  let backdrop = '';
  let baseline = '';
  let y = 0;
  for (const [index, { heading: title, label, reading, datum }] of entries.entries()) {
    const head = phrases([{ text: title ?? '', style: 'strong' }], viewport.width, viewport.mini ? 1 : 2);
    if (head.length > 0 && index > 0 && !viewport.mini) y += 8;
    words += lines(head, 0, -margin, y, 'start');
    y += head.length * LINE_HEIGHT;
    const readingWidth = (reading[0]?.width ?? 0) + GUTTER;
    const labelWidth = viewport.mini ? Math.max(width - readingWidth, width / 2) : width;
    const name = phrases([{ text: label, style: 'plain' }], labelWidth, viewport.mini ? 1 : 3);
    words += lines(name, 0, 0, y, 'start');
    const sharesLine = name.length > 0 && (name.at(-1)?.width ?? 0) + readingWidth <= width;
    y += (name.length - (sharesLine ? 1 : 0)) * LINE_HEIGHT;
    words += lines(reading, 1, 0, y, 'end');
    y += reading.length * LINE_HEIGHT + 2;
    if (typeof datum?.value === 'number') backdrop += rect(0, 1, y, thickness, 'class="ph-c-track"');
    baseline += line(scale.at(0), y - 2, scale.at(0), y + thickness + 2);
    bands.push({ y: y + thickness / 2, thickness });
    y += thickness + (viewport.mini ? 5 : 9);
  }
  return { frame: { left: margin, right: margin, width }, bands, backdrop, baseline, words, height: y - 4 };
}

function plot(chart: BarChart, entries: Entry[], scale: Scale, layout: Layout, viewport: Viewport): Block {
  const isDots = chart.value.scale === 'log';
  let shapes = '';
  let whiskers = '';
  let rounds = '';
  for (const [index, band] of layout.bands.entries()) {
    const { datum, colour = 0 } = entries[index] ?? {};
    if (!datum || datum.value === null) continue;
    shapes += valueShape(datum.value, colour, scale, chart.value.scale, band);
    whiskers += whisker(datum, scale, band.y);
    if (!viewport.mini) rounds += roundDots(datum, scale, band.y, isDots ? 8 : 4.5);
  }

  // A whisker gets a rim, since no one colour shows on every fill.
  const spread =
    group('class="ph-c-rim"', whiskers) + group('class="ph-c-whisker"', whiskers) + group('class="ph-c-round"', rounds);
  return {
    markup:
      layout.backdrop +
      (isDots ? spread + shapes : shapes + group('class="ph-c-axis"', layout.baseline) + spread) +
      group('class="ph-c-halo"', layout.words),
    height: layout.height,
  };
}

/** The first rows, ending with a whole group where there is one. */
function firstRows(rows: Row[]): Row[] {
  if (rows.length <= MINI_ROWS) return rows;
  const nextGroup = rows.slice(0, MINI_ROWS + 1).findLastIndex((row) => row.heading !== null);
  return rows.slice(0, nextGroup > 0 ? nextGroup : MINI_ROWS - 1);
}

export function drawBars(chart: BarChart, viewport: Viewport): Drawing {
  const all = rowsOf(chart);
  const rows = viewport.mini ? firstRows(all) : all;
  const values = all.flatMap(({ datum }) => (datum ? drawnValues(datum) : []));
  const isDots = chart.value.scale === 'log';
  const count = viewport.width < 400 ? 4 : 5;
  const scale = isDots ? logScale(values, count, true) : linearScale(linearDomain(values, true), count, false);
  const barMargin = viewport.mini ? 0 : 3;
  const margin = isDots ? 6 : barMargin;
  const entries = rows.map((row) => ({
    reading: phrases(readingOf(row.datum, chart, !viewport.mini), viewport.width - 2 * margin),
    end: (row.datum ? drawnValues(row.datum) : []).reduce(
      (most, value) => Math.max(most, scale.at(value)),
      scale.at(0),
    ),
    ...row,
  }));
  const fitsBeside = entries.every(({ reading }) => reading.length < 2);
  const compact = fitsBeside ? beside(entries, scale, viewport) : null;
  const layout = compact ?? above(entries, scale, viewport, margin);
  const { left, right } = layout.frame;

  const [only] = chart.series.length === 1 ? chart.series : [];
  const subject = only?.name ? `${chart.value.title}, ${only.name}` : chart.value.title;
  const hasExtent = values.some((value) => isDots || value !== 0);
  const hasAxis = hasExtent && !viewport.mini;
  const axis = hasAxis ? tickRow(scale.ticks, layout.frame) : gap(0);
  const block = stacked([
    heading(subject, uncapitalize(chart.categoryTitle), axisRemark(chart), viewport, left),
    gap(viewport.mini ? 4 : 10),
    remark(all.length > 0 ? '' : NOTHING_MEASURED, viewport.width, left),
    plot(chart, entries, scale, hasExtent ? layout : { ...layout, backdrop: '' }, viewport),
    axis,
    remark(rows.length < all.length ? `and ${all.length - rows.length} more` : '', viewport.width, left),
  ]);
  return { left, right, suitsAnyWidth: compact !== null && rows.length > MANY_ROWS, ...block };
}
