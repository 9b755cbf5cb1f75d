import type { DatasetView } from '../analysis/data/dataset-view.ts';
import type { ValueName } from '../analysis/data/value-names.ts';
import { cellText, styleOf, titleWithUnit } from '../analysis/display.ts';
import type { Figure, Point, Series } from '../analysis/figure.ts';
import { labelOf } from '../analysis/figures/layout.ts';
import { everyPoint } from '../analysis/figures/points.ts';
import { RATIO, type TableColumn, tableColumns, tablePoints } from '../analysis/figures/table.ts';
import { ranked } from '../analysis/transforms/rank.ts';
import { groupBy, unique } from '../base/collections.ts';
import { tabular } from '../base/format.ts';
import { columnKey } from '../base/text.ts';
import { pointNote } from './caveats.ts';
import { scalingTable } from './scaling.ts';
import type { CaptionedTable, StyledText } from './table.ts';

/** `1.00×`, `12.35×`: in a column, ratios line up. */
const ratioCell = (ratio: number): string => `${tabular(ratio, 2)}×`;

function printed(
  column: TableColumn,
  data: DatasetView,
): { title: string; numeric: boolean; cells: string[]; names?: ValueName[] } {
  const { metric } = column;
  if ('labels' in column) {
    const names = column.labels.map((raw) => data.nameOf(column.name, raw));
    const areBare = names.every(({ text }) => !Number.isNaN(Number(text)));
    return {
      title: titleWithUnit(metric.label, areBare ? metric.unit : null),
      numeric: column.areNumbers,
      cells: names.map(({ text }) => text),
      names,
    };
  }
  if (column.isStanding) {
    const text = metric.name === RATIO.name ? ratioCell : String;
    return {
      title: metric.label,
      numeric: true,
      cells: column.samples.map(({ value }) => (value === null ? '' : text(value))),
    };
  }
  const readings = column.samples.map((sample) => ({ metric, sample }));
  const style = styleOf(metric, column.styledLike?.map((sample) => ({ metric, sample })) ?? readings);
  // A point with one round has no range, which is not the same as a gap in the data.
  const cells = readings.map((reading) =>
    column.styledLike && reading.sample.value === null ? '' : cellText(style, reading),
  );
  return { title: style.title, numeric: true, cells };
}

/** How a table names a value of one of the figure's columns. */
function cellOf({ data }: Figure, [column, other]: string[], raw: string, label: string): StyledText {
  return column === undefined || other !== undefined ? { text: label } : data.nameOf(column, raw);
}

export const nameCell = (figure: Figure, { x }: Point): StyledText =>
  cellOf(figure, figure.layout.roles.x, x, labelOf(figure.layout, x));

export const seriesCell = (figure: Figure, { name, label }: Series): StyledText =>
  cellOf(figure, figure.layout.roles.series, name ?? '', label ?? '');

/** The best of each series; in an unsorted figure with several, the best at each x. A flawed value is never marked. */
function bestPoints({ series, points, spec }: Figure): Set<Point> {
  const fields = series.length > 1 && !spec.sort ? [...groupBy(points, ({ x }) => x).values()] : series.map(everyPoint);
  const best = fields.flatMap((field) => {
    const [better, other] = unique(field.map(({ metric }) => metric.better));
    const ranking = better && other === undefined ? ranked(field, better) : [];
    return ranking.some(({ rank }) => rank > 1) ? ranking.filter(({ rank }) => rank === 1) : [];
  });
  return new Set(best.map(({ item }) => item).filter((point) => !pointNote(point)));
}

/** A table with a row for each point, then those of any fits. */
export function figureTables(figure: Figure): CaptionedTable[] {
  const { spec, series, layout } = figure;
  const unprinted = tableColumns(figure, 'table');
  const columns = unprinted.map((column) => printed(column, figure.data));
  const best = spec.frontier ? new Set() : bestPoints(figure);
  const rows = tablePoints(figure, 'table').map((point, row) => {
    const values = layout.roles.isWide ? series.map(({ points }) => points[row]) : [point];
    const isBest = (column: TableColumn): boolean =>
      values.some((one) => best.has(one) && columnKey(one?.metric.name ?? '') === columnKey(column.name));
    return {
      cells: columns.map(({ cells }) => cells[row] ?? ''),
      scenario: point.scenario,
      styles: unprinted.map(
        (column, index) => columns[index]?.names?.[row] ?? (isBest(column) ? { isBest: true } : undefined),
      ),
      note: pointNote(
        point,
        unprinted.flatMap((column) => ('samples' in column ? (column.samples[row] ?? []) : [])),
      ),
    };
  });
  const isRanked = spec.sort !== undefined || unprinted.some((column) => 'isStanding' in column);
  const table = { columns: columns.map(({ title, numeric }) => ({ title, numeric })), rows, isRanked };
  return [{ caption: null, table }, ...figure.scaling.flatMap((scaling) => scalingTable(figure, scaling))];
}
