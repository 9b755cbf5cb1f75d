import { max } from 'd3-array';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import { unique, uniqueBy } from '../../base/collections.ts';
import type { BandChart, Datum, PanelChart, XYChart } from '../chart.ts';
import { barBands } from '../lower/bars.ts';
import { namesIn } from '../names.ts';
import { axisRemark, heightsIn, NOTHING_MEASURED, placesIn, pointsOf } from '../points.ts';
import { bandValues, drawBands } from './bands.ts';
import { type Drawing, firstOf, flush, gap, heading, legend, type PanelFit, remark, type Viewport } from './drawing.ts';
import type { Panel, Sheet } from './sheet.ts';
import { drawXY, keysOf, linksOf } from './xy.ts';

const PANEL_WIDTH = 270;

type Plotted = BandChart | XYChart;

const isXY = (chart: Plotted): chart is XYChart => chart.kind !== 'bands';

const draw = (chart: Plotted, viewport: Viewport): Drawing =>
  isXY(chart) ? drawXY(chart, viewport) : drawBands(chart, viewport);

const dataOf = (chart: Plotted): Datum[] =>
  isXY(chart) ? chart.series.flatMap(({ data }) => data) : chart.bands.map(({ datum }) => datum);

const titlesOf = (chart: Plotted): [value: string, by: string, remark: string] => [
  chart.value.title,
  isXY(chart) ? '' : uncapitalize(chart.categoryTitle),
  axisRemark(chart),
];

/** A panel is narrow, so its values leave their unit to the axis' title. */
function withoutUnit(chart: BandChart): BandChart {
  const unit = ` ${/\(([^()]+)\)/.exec(chart.value.title)?.[1]}`;
  const bare = (datum: Datum): Datum =>
    datum.text.endsWith(unit)
      ? { ...datum, text: datum.text.slice(0, -unit.length), exact: datum.exact ?? datum.text }
      : datum;
  return { ...chart, bands: chart.bands.map((band) => ({ ...band, datum: bare(band.datum) })) };
}

/** Lines over categories, each with the categories of all, so that a place means the same in every panel. */
function withAllCategories(charts: Plotted[]): Plotted[] {
  const categories = unique(charts.filter(isXY).flatMap(({ x }) => (x.scale === 'category' ? x.categories : [])));
  return charts.map((chart) =>
    isXY(chart) && chart.x.scale === 'category' ? { ...chart, x: { ...chart.x, categories } } : chart,
  );
}

const domainsOf = (charts: Plotted[]): Pick<PanelFit, 'values' | 'places'> => ({
  values: charts.flatMap((chart) => (isXY(chart) ? heightsIn(chart) : bandValues(chart))),
  places: charts.filter(isXY).flatMap((chart) =>
    placesIn(
      chart,
      chart.series.flatMap((one) => pointsOf(chart, one)),
    ),
  ),
});

/** Drawn until all agree on their layout and their margins, so that a length means the same in each. */
function aligned(charts: Plotted[], viewport: Viewport, fit: PanelFit): Drawing[] {
  const drawings = charts.map((chart, index) =>
    draw(chart, { ...viewport, id: `${viewport.id}_${index}`, panel: fit }),
  );
  if (!fit.isCramped && unique(drawings.map(({ isCramped }) => Boolean(isCramped))).length > 1)
    return aligned(charts, viewport, { ...fit, isCramped: true, left: 0, right: 0 });
  const left = max(drawings, (drawing) => drawing.left) ?? 0;
  const right = max(drawings, (drawing) => drawing.right) ?? 0;
  const isAligned = drawings.every((drawing) => drawing.left === left && drawing.right === right);
  return isAligned || (left <= fit.left && right <= fit.right)
    ? drawings
    : aligned(charts, viewport, { ...fit, left, right });
}

/** Small multiples under one heading and one legend. */
export function panelSheet({ panels, scales }: PanelChart): Sheet {
  const lowered = panels
    .map((panel) => (panel.kind === 'bar' ? barBands(panel) : panel))
    .map((panel) => (isXY(panel) ? panel : withoutUnit(panel)));
  const isShared = scales === 'shared';
  const charts = isShared ? withAllCategories(lowered) : lowered;
  const [first] = charts;
  const isTitled = unique(charts.map((chart) => titlesOf(chart).join())).length > 1;
  const names = namesIn(
    charts.filter((chart) => !isXY(chart) || !chart.frontier),
    charts.map(({ title }) => title),
  );
  const fit = { isTitled, names, left: 0, right: 0, ...(isShared && domainsOf(charts)) };

  function head(viewport: Viewport): Drawing {
    if (!first) return flush([remark(NOTHING_MEASURED, viewport.width, 0)]);
    if (viewport.mini) {
      const shown =
        charts.find((chart) => dataOf(chart).some(({ subject }) => subject === viewport.focus?.[0])) ?? first;
      return firstOf(shown.title, draw(shown, viewport), charts.length, viewport);
    }
    const keys = uniqueBy(
      charts.filter(isXY).flatMap((chart) => keysOf(chart, { ...viewport, width: PANEL_WIDTH })),
      ({ label }) => label,
    );
    return flush([
      isTitled ? gap(0) : heading(...titlesOf(first), viewport, 0),
      remark(isShared || charts.length < 2 ? '' : 'Each panel has its own scale.', viewport.width, 0),
      remark(names.remark, viewport.width, 0),
      gap(keys.length > 0 ? 4 : 0),
      legend(keys, viewport, 0),
    ]);
  }

  function drawPanels(viewport: Viewport): Panel[] {
    return aligned(charts, viewport, fit).map((drawing, index) => {
      const chart = charts[index];
      return { title: names.short(chart?.title ?? ''), drawing, captions: chart && isXY(chart) ? linksOf(chart) : [] };
    });
  }
  return { draw: head, grid: { width: PANEL_WIDTH, panels: drawPanels } };
}
