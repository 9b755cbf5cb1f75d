import {
  byKind,
  type Chart,
  type ChartEvent,
  type ChartSeries,
  type Datum,
  type PanelChart,
  type XYChart,
} from './chart.ts';
import { placesOf } from './marks/render.ts';
import { drawnValues } from './scale.ts';

function finiteDatum(datum: Datum): Datum {
  if (drawnValues(datum).every(Number.isFinite) && Number.isFinite(datum.x ?? 0)) return datum;
  const { x, value, spread } = datum;
  return {
    ...datum,
    x: Number.isFinite(x) ? x : null,
    value: Number.isFinite(value) ? value : null,
    text: value === null || Number.isFinite(value) ? datum.text : 'not measured',
    spread: spread && Number.isFinite(spread.low) && Number.isFinite(spread.high) ? spread : null,
    rounds: datum.rounds.filter(Number.isFinite),
  };
}

const finiteSeries = (series: ChartSeries): ChartSeries => ({ ...series, data: series.data.map(finiteDatum) });

const hasPlace = ({ x }: ChartEvent): boolean => Number.isFinite(x);

function finiteXY(chart: XYChart): XYChart {
  const isPlaced = ([x, y]: [number, number]): boolean =>
    Number.isFinite(x) &&
    Number.isFinite(y) &&
    (x > 0 || chart.x.scale !== 'log') &&
    (y > 0 || chart.value.scale !== 'log');
  const curves = chart.curves.map((curve) => ({ ...curve, points: curve.points.filter(isPlaced) }));
  return { ...chart, series: chart.series.map(finiteSeries), curves, rules: chart.rules.filter(hasPlace) };
}

const finiteChart = byKind<Chart>({
  bar: (chart) => ({ ...chart, series: chart.series.map(finiteSeries) }),
  line: finiteXY,
  scatter: finiteXY,
  stack: (chart) => ({
    ...chart,
    bars: chart.bars.map((bar) => ({
      ...bar,
      parts: bar.parts.map((part) => (Number.isFinite(part.value) ? part : { value: 0, text: 'not measured' })),
    })),
  }),
  bands: (chart) => ({
    ...chart,
    bands: chart.bands.map((band) => ({
      ...band,
      datum: finiteDatum(band.datum),
      marks: band.marks.filter((mark) => placesOf(mark).every((place) => place.every(Number.isFinite))),
    })),
  }),
  panels: (chart): PanelChart => ({ ...chart, panels: chart.panels.map(finite) }),
  // Its values are sifted as they are drawn.
  timelines: (chart) => ({
    ...chart,
    panels: chart.panels.map((panel) => ({ ...panel, rules: panel.rules.filter(hasPlace) })),
  }),
});

/** The chart without the numbers that have no place on any axis. */
export const finite = <Kind extends Chart>(chart: Kind): Kind => finiteChart(chart) as Kind;
