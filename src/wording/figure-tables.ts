import type { DatasetView } from '../analysis/data/dataset-view.ts';
import type { ValueName } from '../analysis/data/value-names.ts';
import { cellText, styleOf, titleWithUnit } from '../analysis/display.ts';
import type { Figure } from '../analysis/figure.ts';
import { RATIO, type TableColumn, tableColumns, tablePoints } from '../analysis/figures/table.ts';
import { tabular } from '../base/format.ts';
import { pointNote } from './caveats.ts';
import { scalingTable } from './scaling.ts';
import type { CaptionedTable } from './table.ts';

/** `1.00×`, `12.35×`: in a column, ratios line up. */
export const ratioCell = (ratio: number): string => `${tabular(ratio, 2)}×`;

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

/** A table with a row for each point, then those of any fits. */
export function figureTables(figure: Figure): CaptionedTable[] {
  const unprinted = tableColumns(figure, 'table');
  const columns = unprinted.map((column) => printed(column, figure.data));
  const isPlain = columns.every(({ names = [] }) => names.every(({ href, isCode }) => !href && !isCode));
  const rows = tablePoints(figure, 'table').map((point, row) => ({
    cells: columns.map(({ cells }) => cells[row] ?? ''),
    scenario: point.scenario,
    ...(!isPlain && { names: columns.map(({ names }) => names?.[row]) }),
    note: pointNote(
      point,
      unprinted.flatMap((column) => ('samples' in column ? (column.samples[row] ?? []) : [])),
    ),
  }));
  const table = { columns: columns.map(({ title, numeric }) => ({ title, numeric })), rows };
  return [{ caption: null, table }, ...figure.scaling.flatMap((scaling) => scalingTable(figure, scaling))];
}
