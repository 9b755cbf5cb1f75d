import { cellText, styleOf } from '../../analysis/display.ts';
import { roundsSheet } from '../../analysis/download.ts';
import type { Figure, Point } from '../../analysis/figure.ts';
import { listOf } from '../../base/text.ts';
import { pointNote } from '../../wording/caveats.ts';
import { nameCell, seriesCell } from '../../wording/figure-tables.ts';
import { type CaptionedTable, type FigureNote, numberColumn, textColumn } from '../../wording/table.ts';
import type { Kind } from '../kind.ts';
import { plain } from '../shared/plain.ts';
import { boxOf, ROUNDS_FOR_BOX } from './box.ts';
import { distributionChart } from './chart.ts';

function quartileTable(figure: Figure): CaptionedTable {
  const style = styleOf(figure.metric, figure.points);
  const hasSeries = figure.series.some(({ name }) => name !== null);
  const rows = figure.series.flatMap((series) =>
    series.points.map((point) => {
      const { sample, metric, scenario } = point;
      const box = boxOf(sample);
      const text = (value: number | undefined): string => (value === undefined ? '' : style.text(value, metric.unit));
      const styles = [...(hasSeries ? [seriesCell(figure, series)] : []), nameCell(figure, point)];
      const values = [
        text(sample.range?.low),
        text(box?.q1),
        cellText(style, point),
        text(box?.q3),
        text(sample.range?.high),
      ];
      const counts = [String(sample.n ?? ''), String(box?.outliers.length ?? '')];
      return {
        cells: [...styles.map((name) => name.text), ...values, ...counts],
        styles,
        scenario,
        note: pointNote(point),
      };
    }),
  );
  const columns = [
    ...[...(hasSeries ? [figure.seriesTitle ?? 'Measure'] : []), figure.xTitle].map(textColumn),
    ...['Lowest', 'Lower quartile', 'Median', 'Upper quartile', 'Highest', 'Rounds', 'Outliers'].map(numberColumn),
  ];
  return { caption: style.title, table: { columns, rows } };
}

function fewRoundsNote({ points }: Figure): FigureNote[] {
  const few = points.filter(({ sample }) => sample.value !== null && !boxOf(sample));
  if (few.length === 0) return [];
  const which =
    few.length === points.length
      ? 'No point has a box'
      : `There is no box for ${listOf(
          few.map(({ title }) => title),
          4,
        )}`;
  return [{ kind: 'note', text: `${which}: quartiles take at least ${ROUNDS_FOR_BOX} rounds, one a row.` }];
}

function quartiles({ sample }: Point): object {
  const box = boxOf(sample);
  return { q1: box?.q1 ?? null, q3: box?.q3 ?? null, outliers: box?.outliers.length ?? null };
}

/** The rounds of each point: a box with quartiles and outliers, over the rounds or their density. */
export const distribution = {
  ...plain,
  takes: ['x', 'y', 'series', 'pick', 'order', 'sort', 'top', 'highlight', 'baseline', 'baselineSeries', 'scale'],
  limit: { most: 200, things: 'boxes' },
  charts: (figure, colourOf) => [distributionChart(figure, colourOf)],
  tables: (figure) => [quartileTable(figure)],
  notes: fewRoundsNote,
  download: roundsSheet,
  report: ({ points }) => ({ points: points.map((point) => [point, quartiles(point)]) }),
} satisfies Kind;
