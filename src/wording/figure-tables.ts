import { cellText, styleOf, titleWithUnit } from '../analysis/display.ts';
import type { Figure } from '../analysis/figure.ts';
import { type TableColumn, tableColumn, tableColumnNames, tablePoints } from '../analysis/figures/table.ts';
import { lossNote } from './caveats.ts';
import { latencyTables } from './latency/tables.ts';
import { scalingTable } from './scaling.ts';
import type { CaptionedTable } from './table.ts';

function printed(column: TableColumn): { title: string; numeric: boolean; cells: string[] } {
  const { metric } = column;
  if ('labels' in column) {
    const areBare = column.labels.every((label) => !Number.isNaN(Number(label)));
    return {
      title: titleWithUnit(metric.label, areBare ? metric.unit : null),
      numeric: column.areNumbers,
      cells: column.labels,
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

/** A figure's tables, the one with its values first. */
export function figureTables(figure: Figure): CaptionedTable[] {
  if (figure.latency) return latencyTables(figure, figure.latency);
  const columns = tableColumnNames(figure, 'table').map((name) => printed(tableColumn(figure, name)));
  const rows = tablePoints(figure).map((point, row) => ({
    cells: columns.map(({ cells }) => cells[row] ?? ''),
    scenario: point.scenario,
    note: lossNote(point),
  }));
  const table = { columns: columns.map(({ title, numeric }) => ({ title, numeric })), rows };
  return [{ caption: null, table }, ...figure.scaling.flatMap((scaling) => scalingTable(figure, scaling))];
}
