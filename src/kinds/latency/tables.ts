import { cellText, NOT_MEASURED } from '../../analysis/display.ts';
import { fixed, formatPercent } from '../../base/format.ts';
import { countOf } from '../../base/text.ts';
import { pointNote } from '../../wording/caveats.ts';
import { type CaptionedTable, numberColumn, textColumn } from '../../wording/table.ts';
import {
  type LatencyFigure,
  partsOf,
  percentileStyle,
  readPercentile,
  type SegmentSeries,
  TAIL_PERCENTILE,
  withRole,
} from './frame.ts';

const THIN_MARK = ' †';

function percentileTable(figure: LatencyFigure, series: SegmentSeries): CaptionedTable {
  const style = percentileStyle(figure);
  const [total] = withRole(series, 'total');
  const count = total?.segment?.count;
  const rows = withRole(series, 'segment', 'placeholder', 'sum', 'total').map((point) => ({
    cells: [
      point.xTitle,
      ...figure.details.percentiles.map((percentile) => {
        const reading = readPercentile(point, percentile);
        return cellText(style, reading) + (reading.isThin ? THIN_MARK : '');
      }),
    ],
    note: point.segment?.note ?? (point === total ? pointNote(point) : null),
    isSummary: point.segment?.role === 'sum' || point === total,
  }));
  const columns = figure.details.percentiles.map((p) => numberColumn(style.unit ? `p${p} (${style.unit})` : `p${p}`));
  const caption = [series.label, typeof count === 'number' ? `N = ${count}` : null].filter(Boolean).join(', ') || null;
  return { caption, table: { columns: [textColumn('Segment'), ...columns], rows } };
}

function tailTable(figure: LatencyFigure, series: SegmentSeries): CaptionedTable[] {
  const parts = partsOf(series);
  if (figure.details.isSummary || parts.length === 0) return [];
  const style = percentileStyle(figure);
  const unit = style.unit ? ` (${style.unit})` : '';
  const rows = [...parts, ...withRole(series, 'total')].map(({ xTitle, metric, segment }) => ({
    cells: [
      xTitle,
      ...[segment?.tail, segment?.typical].flatMap((part) =>
        part ? [style.text(part.mean, metric.unit), shareText(part.share)] : [NOT_MEASURED, ''],
      ),
    ],
    isSummary: segment?.role === 'total',
  }));
  const titles = [`Tail mean${unit}`, 'Tail share', `Typical mean${unit}`, 'Typical share'];
  const tail = countOf(figure.details.tailCounts.get(series.name) ?? 0, 'request');
  const caption = `${series.label ? `${series.label}: the` : 'The'} tail (${tail} at or above the total's p${TAIL_PERCENTILE}) against typical requests (the middle half)`;
  return [
    {
      caption,
      table: {
        columns: [textColumn('Segment'), ...titles.map(numberColumn)],
        rows,
      },
    },
  ];
}

const shareText = (share: number): string =>
  Math.abs(share) < 0.00095 ? formatPercent(share) : `${fixed(share * 100, 1)}%`;

export const latencyTables = (figure: LatencyFigure): CaptionedTable[] =>
  figure.series.flatMap((series) => [percentileTable(figure, series), ...tailTable(figure, series)]);
