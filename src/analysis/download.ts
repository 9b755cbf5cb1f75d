import { readColumnName } from '../base/column-name.ts';
import { withUnit } from '../base/format.ts';
import { columnKey } from '../base/text.ts';
import { declaredColumn, type Run } from '../model/dataset.ts';
import { writeCsv } from '../tables/write.ts';
import { LOSS } from './data/loss.ts';
import { converting } from './display.ts';
import type { Figure, Latency, Sample } from './figure.ts';
import { tableColumn, tableColumnNames, tablePoints } from './figures/table.ts';

type Cell = string | number | null;

const cellOf = ({ value, placeholder }: Sample): Cell => value ?? placeholder;

/** A column's name as the file spells it. */
function headerOf(figure: Figure, name: string): string {
  const column = figure.runs.map((run) => figure.data.of(run).column(name)).find(Boolean);
  return column && columnKey(column.name) === columnKey(name) ? column.name : name;
}

function latencyCsv(figure: Figure, { percentiles, isSummary }: Latency): string {
  const { spec, metric } = figure;
  const inUnit = (name: string): string => (metric.unit ? `${name} (${metric.unit})` : name);
  const hasSeries = spec.series !== undefined;
  const header = [
    ...(spec.series === undefined ? [] : [spec.series]),
    'segment',
    ...percentiles.map((percentile) => inUnit(`p${percentile}`)),
    ...(isSummary ? [] : ['requests', inUnit('tail mean'), 'tail_share', inUnit('typical mean'), 'typical_share']),
  ];
  const rows = figure.points.flatMap(({ series, x, segment, metric: own }): Cell[][] => {
    if (!segment || segment.role === 'sum') return [];
    const convert = (value: Cell | undefined): Cell =>
      typeof value === 'number' ? converting(own.unit, metric.unit)(value) : (value ?? null);
    const shares = [segment.tail, segment.typical].flatMap((part) => [convert(part?.mean), part?.share ?? null]);
    return [
      [
        ...(hasSeries ? [series] : []),
        x,
        ...percentiles.map((p) => convert(cellOf(segment.at(p)))),
        ...(isSummary ? [] : [segment.count, ...shares]),
      ],
    ];
  });
  return writeCsv(header, rows);
}

/** A figure's table as CSV: the key column, then its columns, unrounded. */
export function figureCsv(figure: Figure): string {
  if (figure.latency) return latencyCsv(figure, figure.latency);
  const { data } = figure;
  const names = [
    ...(data.key === null ? [] : [data.key]),
    ...tableColumnNames(figure, 'download').filter((name) => !data.isKey(name)),
  ];
  const columns = names.map((name) => {
    const column = tableColumn(figure, name);
    if ('labels' in column) return column.labels;
    // A unit that only the file's cells gave would be lost with them.
    const { metric } = column;
    const isNamed =
      metric === LOSS || readColumnName(metric.name).unit || declaredColumn(data.dataset.spec, metric.name)?.unit;
    return column.samples.map((sample) =>
      sample.value !== null && metric.unit && !isNamed ? withUnit(String(sample.value), metric.unit) : cellOf(sample),
    );
  });
  return writeCsv(
    names.map((name) => headerOf(figure, name)),
    tablePoints(figure).map((_, row) => columns.map((cells) => cells[row] ?? null)),
  );
}

/** A whole run as plain CSV, whatever form its file has. */
export function runCsv({ table }: Run): string {
  return writeCsv(
    table.columns.map(({ name }) => name),
    Array.from({ length: table.rowCount }, (_, row) => table.columns.map((column) => column.label(row))),
  );
}
