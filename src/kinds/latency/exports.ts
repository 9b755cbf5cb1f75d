import { converting } from '../../analysis/display.ts';
import { type CsvCell, csvCellOf, readableSheet, type Sheet } from '../../analysis/download.ts';
import { readColumnName } from '../../base/column-name.ts';
import type { KindReport } from '../kind.ts';
import { type LatencyFigure, type Segment, withRole } from './frame.ts';
import { percentileNamed } from './keys.ts';

// A latency figure for programs: its CSV, and its part of the report.

export function latencySheet(figure: LatencyFigure): Sheet {
  const { spec, metric, details } = figure;
  const points = withRole(figure, 'segment', 'placeholder', 'unaccounted', 'total');
  const column = (header: string, cellOf: (segment: Segment) => CsvCell | undefined): Sheet[number] => ({
    header,
    cells: points.map(({ segment }) => (segment && cellOf(segment)) ?? null),
  });
  const durations = (name: string, cellOf: (segment: Segment) => CsvCell | undefined): Sheet[number] => ({
    header: metric.unit ? `${name} (${metric.unit})` : name,
    cells: column(name, cellOf).cells.map((cell, row) =>
      typeof cell === 'number' ? converting(points[row]?.metric.unit ?? null, metric.unit)(cell) : cell,
    ),
  });
  const shares = (['tail', 'typical'] as const).flatMap((among) => [
    durations(`${among} mean`, (segment) => segment[among]?.mean),
    column(`${among}_share`, (segment) => segment[among]?.share),
  ]);
  const sheet = [
    ...(spec.series === undefined ? [] : [{ header: spec.series, cells: points.map(({ series }) => series) }]),
    { header: 'segment', cells: points.map(({ x }) => x) },
    ...details.percentiles.map((p) => durations(`p${p}`, (segment) => csvCellOf(segment.at(p)))),
    ...(details.isSummary ? [] : [column('requests', ({ count }) => count), ...shares]),
  ];
  // Percentiles give no requests back, but a summary's are all that its dataset has.
  if (!details.isSummary) return sheet;
  const stems = new Set(sheet.map(({ header }) => readColumnName(header).stem));
  const lacking = [...(spec.percentileColumns ?? [])].filter(
    ([p, name]) => details.percentiles.includes(percentileNamed(p)) && !stems.has(readColumnName(name).stem),
  );
  return readableSheet(figure, sheet, points, [...(spec.x ?? []), ...lacking.map(([, name]) => name)]);
}

export const latencyReport = (figure: LatencyFigure): KindReport => ({
  points: withRole(figure, 'segment', 'placeholder', 'sum', 'total').map((point) => [
    point,
    { n: point.count ?? point.sample.n },
  ]),
  lists: {
    latency: withRole(figure, 'segment', 'total').map(({ x, series, facet, segment }) => ({
      column: x,
      series,
      ...(facet !== null && { facet }),
      percentiles: Object.fromEntries(figure.details.percentiles.map((p) => [p, segment?.at(p).value ?? null])),
      tailShare: segment?.tail?.share ?? null,
    })),
  },
});
