import { extent, median, pairs } from 'd3-array';
import { unique, uniqueBy } from '../../base/collections.ts';
import { significant, withUnit } from '../../base/format.ts';
import { countOf } from '../../base/text.ts';
import type { ChartEvent, Timeline, TimelineChart } from '../chart.ts';
import { legendItemsOf } from '../legend.ts';
import { eventMark } from '../lower/xy.ts';
import type { Mark, Scales, XY } from '../marks/mark.ts';
import { drawMarks } from '../marks/render.ts';
import { namesOf } from '../names.ts';
import { axisRemark, NOTHING_MEASURED } from '../points.ts';
import { isOffScale, roundScale, type Scale, tickScale } from '../scale.ts';
import { dashOf } from '../symbols.ts';
import { dateText, timeTicks } from '../time.ts';
import { type Drawing, firstOf, flush, gap, heading, legend, remark, stacked, type Viewport } from './drawing.ts';
import { eventKey, lineKey } from './keys.ts';
import type { Caption, Panel, Sheet } from './sheet.ts';
import { widest } from './text.ts';
import { tickRow, valueAxis } from './ticks.ts';

/** With more panels than this, each is smaller, and the heading speaks for their x axes. */
const MAX_ROOMY = 36;
/** So few panels get a row each. */
const MAX_LARGE = 2;
const LARGE = { width: 360, height: 140 };
const ROOMY = { width: 200, height: 60 };
const DENSE = { width: 140, height: 34 };
/** Above the plot, for the steps' numbers. */
const HEADROOM = 14;
const NUMBER_WIDTH = 12;
const MAX_STEPS_NAMED = 4;
/** A solid line over a gap of this share of the axis, and so many usual gaps, would pass for a gradual change. */
const LONG_GAP = { share: 0.1, factor: 10 };

type Series = Timeline['series'][number];

const isMeasured = (value: number | null | undefined): value is number => Number.isFinite(value);

/** The least and greatest values of some panels, and the least that a log axis can hold. */
function boundsOf(panels: readonly Timeline[]): number[] {
  return panels.flatMap(({ series }) =>
    series.flatMap(({ values }) => {
      const measured = values.filter(isMeasured);
      return [...extent(measured), ...extent(measured.filter((value) => value > 0))].filter(isMeasured);
    }),
  );
}

function runScale({ x, runs }: TimelineChart): Scale {
  const [low = 0, high = 0] = extent(runs, (run) => run.x);
  const ends = uniqueBy([...runs.slice(0, 1), ...runs.slice(-1)], (run) => run.x);
  return tickScale(low, high, x === 'time' ? timeTicks(low, high, 3) : ends.map((run) => [run.x, run.label]));
}

/** A series' line, and a dot at its end. It is cut before the first run at or past each break, and dotted over a long gap. */
function seriesMarks({ runs }: TimelineChart, panel: Timeline, { values, colour, emphasis }: Series): Mark[] {
  const breaks = panel.rules.flatMap(({ role, x }) => (role === 'break' ? x : []));
  const points = runs.flatMap(({ x }, index): XY[] => (isMeasured(values[index]) ? [[x, values[index]]] : []));
  const span = (runs.at(-1)?.x ?? 0) - (runs[0]?.x ?? 0);
  const longGap = Math.max(LONG_GAP.share * span, LONG_GAP.factor * (median(pairs(points, ([a], [b]) => b - a)) ?? 0));
  const stretches: XY[][] = [points.slice(0, 1)];
  const bridges: XY[][] = [];
  for (const [from, to] of pairs(points)) {
    const isBroken = breaks.some((at) => from[0] < at && at <= to[0]);
    const isBridged = !isBroken && to[0] - from[0] > longGap;
    if (isBridged) bridges.push([from, to]);
    if (isBroken || isBridged) stretches.push([]);
    stretches.at(-1)?.push(to);
  }
  const dash = panel.series.length > 1 ? dashOf(colour) : [];
  return [
    ...stretches.flatMap((own): Mark[] =>
      own.length > 0 ? [{ type: 'line', points: own, width: 1.25, dash, colour, emphasis }] : [],
    ),
    ...bridges.map((ends): Mark => ({ type: 'line', points: ends, width: 0.75, dash: [1, 3], colour, emphasis })),
    { type: 'dot', look: 'outlier', points: points.slice(-1), colour, emphasis },
  ];
}

/** The steps that a caption names: the latest few, in their order. */
const namedSteps = ({ rules }: Timeline): ChartEvent[] =>
  rules
    .filter(({ role }) => role === 'step')
    .sort((a, b) => a.x - b.x)
    .slice(-MAX_STEPS_NAMED);

function captionsOf(panel: Timeline): Caption[] {
  const named = namedSteps(panel);
  const earlier = panel.rules.filter(({ role }) => role === 'step').length - named.length;
  if (named.length < 2) return named;
  const numbered = named.map((step, index) => ({ ...step, label: `(${index + 1}) ${step.label}` }));
  return earlier > 0 ? [...numbered, { label: `and ${countOf(earlier, 'earlier step')}` }] : numbered;
}

/** The captions' numbers over their rules, moved apart where steps follow each other closely. */
function numberMarks(panel: Timeline, places: Scale, width: number): Mark[] {
  const named = namedSteps(panel);
  const xs = named.map(({ x }) => places.at(x) * width);
  const spaced: number[] = [];
  for (const x of xs) spaced.push(Math.max(x, (spaced.at(-1) ?? -NUMBER_WIDTH) + NUMBER_WIDTH));
  return (named.length < 2 ? [] : named).map(({ x, change }, index) => {
    const at = Math.min(spaced[index] ?? 0, width - (named.length - 1 - index) * NUMBER_WIDTH);
    return { type: 'text', at: [x, 1], nudge: [at - (xs[index] ?? 0), -7], text: `${index + 1}`, ink: change };
  });
}

/** Small time series over the same runs. */
export function timelineSheet(chart: TimelineChart): Sheet {
  const { panels, runs, value } = chart;
  const isDense = panels.length > MAX_ROOMY;
  const size = isDense ? DENSE : panels.length > MAX_LARGE ? ROOMY : LARGE;
  const places = runScale(chart);
  const scaleOf = (own: readonly Timeline[]): Scale => roundScale(boundsOf(own), value, 2, false);
  const shared = chart.scales === 'shared' ? scaleOf(panels) : null;
  const names = namesOf(panels.map(({ title }) => title));
  const units = unique(panels.map(({ unit }) => unit));

  function plot(panel: Timeline, viewport: Viewport): Drawing {
    const { height } = viewport.mini ? ROOMY : size;
    const values = shared ?? scaleOf([panel]);
    // A heading names a unit that all have; else each axis names its own.
    const ticks = (isDense ? [...values.ticks.slice(0, 1), ...values.ticks.slice(1).slice(-1)] : values.ticks).map(
      (tick, index, all) =>
        (units.length > 1 || viewport.mini) && index === all.length - 1
          ? { ...tick, text: withUnit(tick.text, panel.unit) }
          : tick,
    );
    const left = Math.max(widest(ticks.map(({ text }) => text)) + 8, 32);
    const frame = { left, right: 4, width: viewport.width - left - 4 };
    const scales: Scales = {
      x: places.at,
      y: (y) => (1 - values.at(y)) * height,
      isOff: ([, y]) => isOffScale(y, value.scale),
      width: frame.width,
      height,
    };
    const events = [
      ...panel.rules.map((event) => eventMark(event, event.x)),
      ...(viewport.mini ? [] : numberMarks(panel, places, frame.width)),
    ];
    const { markup } = drawMarks(
      { marks: events, scales: { ...scales, y: (y) => (1 - y) * height } },
      { marks: panel.series.flatMap((series) => seriesMarks(chart, panel, series)), scales },
    );
    const targets = panel.series.map(
      (series) => viewport.targets?.('points', () => targetsOf(panel, series, scales)) ?? '',
    );
    const block = stacked([
      gap(namedSteps(panel).length > 1 || !isDense ? HEADROOM : 8),
      { markup: valueAxis(ticks, height) + markup + targets.join(''), height: height + 1 },
      isDense && !viewport.mini ? gap(7) : tickRow(places.ticks, frame),
    ]);
    return { ...block, left, right: frame.right };
  }

  const targetsOf = (panel: Timeline, { name, values }: Series, scales: Scales) =>
    runs.flatMap(({ x, label }, index) => {
      const y = values[index];
      if (!isMeasured(y)) return [];
      const tip = () => ({
        title: [panel.title, name ?? [], label].flat().join(', '),
        lines: [
          withUnit(significant(y, 6), panel.unit),
          ...(chart.x === 'time' ? [dateText(x)] : []),
          ...panel.rules.flatMap((event) => (event.x === x ? event.label : [])),
        ],
        datum: null,
      });
      return [{ at: scales.x(x), y: scales.y(y), tip }];
    });

  function head(viewport: Viewport): Drawing {
    const first =
      panels.find(({ subjects }) => subjects?.includes(viewport.focus?.[0] ?? '')) ??
      panels.find((panel) => namedSteps(panel).length > 0) ??
      panels[0];
    const [oldest, latest] = [runs[0], runs.at(-1)].map((run) =>
      chart.x === 'time' ? dateText(run?.x ?? 0) : run?.label,
    );
    if (!first || runs.length === 0) return flush([remark(NOTHING_MEASURED, viewport.width, 0)]);
    if (viewport.mini) return firstOf(first.title, plot(first, viewport), panels.length, viewport);
    const events = uniqueBy(panels.flatMap(({ rules }) => rules).map(eventKey), ({ label }) => label);
    const keys = [...legendItemsOf(chart).map((item) => lineKey(item.name, { ...item, width: 1.25 })), ...events];
    const span = chart.x === 'time' && oldest === latest ? `on ${oldest}` : `from ${oldest} to ${latest}`;
    const own = shared || panels.length < 2 ? '' : ' Each panel has its own scale.';
    return flush([
      heading(value.title, '', axisRemark(chart), viewport, 0),
      remark(`${countOf(runs.length, 'run')}, ${span}.${own}`, viewport.width, 0),
      remark(names.remark, viewport.width, 0),
      gap(keys.length > 0 ? 4 : 0),
      legend(keys, viewport, 0),
    ]);
  }

  const drawPanels = (viewport: Viewport): Panel[] =>
    panels.map((panel) => ({
      title: names.short(panel.title),
      href: panel.href,
      aside: panel.text,
      drawing: plot(panel, viewport),
      captions: captionsOf(panel),
    }));
  return { draw: head, grid: { width: size.width, panels: drawPanels } };
}
