import { median } from 'd3-array';
import { difference } from '../../analysis/compare.ts';
import { canWin } from '../../analysis/data/caveat.ts';
import { cellText, measuredValues, NOT_MEASURED, styleOf, titleWithUnit } from '../../analysis/display.ts';
import type { Figure, Metric, Point, Series } from '../../analysis/figure.ts';
import { isHighlighted } from '../../analysis/figures/highlight.ts';
import { everyPoint } from '../../analysis/figures/points.ts';
import { hasRatio } from '../../analysis/transforms/normalise.ts';
import { bestOf } from '../../analysis/transforms/rank.ts';
import { uniqueBy } from '../../base/collections.ts';
import { fixed, formatRatio, handyUnit, significant, tabular } from '../../base/format.ts';
import { countOf, listOf, sharedFolder } from '../../base/text.ts';
import { nameCell, seriesCell } from '../../wording/figure-tables.ts';
import {
  type CaptionedTable,
  type FigureNote,
  numberColumn,
  type StyledText,
  textColumn,
} from '../../wording/table.ts';
import type { KeysOf, SchemaKit } from '../kind.ts';
import { noteOf } from '../shared/series-chart.ts';
import type { TickedOff } from '../shared/ticked-off.ts';

/** A cell gets one shade darker at each of these ratios to the best. */
const SHADE_FROM = [1.05, 1.25, 2, 5, 20];
/** More columns than this scroll out of sight on any screen, where rows only make the page longer. */
const MAX_COLUMNS = 24;
/** A page with more is too heavy to load, and nobody reads them one by one. */
const MAX_CELLS = 12_000;
const DASH = '–';

export const matrixSchema = ({ z }: SchemaKit) => ({
  transpose: z
    .boolean()
    .describe(
      `With true, each series is a row. Default: true past ${MAX_COLUMNS} series, if they outnumber the points.`,
    ),
});

export type MatrixKeys = KeysOf<typeof matrixSchema> & TickedOff;
type Matrix = Figure<MatrixKeys>;

const isTransposed = ({ spec, series, categories }: Matrix): boolean =>
  spec.transpose ?? (series.length > MAX_COLUMNS && series.length > categories.length);

const shownSeries = ({ series, categories }: Matrix): Series[] =>
  series.slice(0, Math.max(1, Math.floor(MAX_CELLS / categories.length)));

/** A column's values can be a thousand times apart, so each gets three digits, and not all the same decimals. */
function threeDigits(value: number): string {
  const size = Math.abs(value);
  return size >= 99.95 ? fixed(value, 0) : tabular(value, size >= 9.995 ? 1 : 2);
}

/** The metric of a series, in the unit that suits its middle value unless the dataset has chosen one. */
function inHandyUnit(metric: Metric, points: Point[]): Metric {
  const middle = median(measuredValues(points, metric.unit).map(Math.abs));
  const isFree = metric.unit && metric.display === null && metric.decimals === null && middle;
  return isFree && (middle < 1 || middle >= 10_000)
    ? { ...metric, display: handyUnit(middle, metric.unit ?? '') }
    : metric;
}

/** Past this share of gaps, spelling each out would bury the values. */
const isSparse = ({ series, categories, points }: Matrix): boolean =>
  points.length < 0.85 * series.length * categories.length;

/** One series' cells, by x, and the unit that they are in. */
function cellsOf(figure: Matrix, series: Series): { unit: string | null; cells: Map<string, StyledText> } {
  const points = everyPoint(series);
  const metric = inHandyUnit(points[0]?.metric ?? figure.metric, points);
  const usual = styleOf({ ...metric, display: metric.display ?? metric.unit }, series.points);
  const isExact =
    metric.decimals !== null || metric.unit === '%' || measuredValues(points, usual.unit).every(Number.isInteger);
  const style = isExact ? usual : { ...usual, text: (value: number) => threeDigits(usual.convert(value)) };
  // A turned table has a unit for each row, so its columns cannot be sorted by their digits.
  const hasValues = isTransposed(figure) && style.unit !== metric.unit;
  const contenders = points.filter(({ sample }) => canWin(sample)).length;
  const best = metric.better && bestOf(points, metric.better);
  const cellOf = (point: Point): StyledText => {
    const { value } = point.sample;
    const cell = {
      text: cellText(style, point),
      note: noteOf(point),
      isGap: value === null,
      ...(hasValues && value !== null && { value: Number(significant(value, 4)) }),
    };
    if (!best || value === null || !canWin(point.sample)) return cell;
    const top = best.sample.value as number;
    if (difference(value, top) === 0) return { ...cell, isBest: contenders > 1 };
    if (!hasRatio(point) || !hasRatio(best)) return cell;
    const ratio = Math.max(value / top, top / value);
    return {
      ...cell,
      shade: SHADE_FROM.filter((from) => ratio >= from).length,
      hint: `${formatRatio(ratio)} behind ${best.xTitle}`,
    };
  };
  return { unit: style.unit, cells: new Map(series.points.map((point) => [point.x, cellOf(point)])) };
}

export function matrixTables(figure: Matrix): CaptionedTable[] {
  const { layout, metric } = figure;
  const series = shownSeries(figure).map((one) => ({ one, name: seriesCell(figure, one), ...cellsOf(figure, one) }));
  const byX = new Map(uniqueBy(figure.points, ({ x }) => x).map((point) => [point.x, point]));
  const systems = figure.categories.flatMap((x) => byX.get(x) ?? []);
  const unit = series[0]?.unit ?? null;
  const isOneUnit = !layout.roles.isWide && series.every((other) => other.unit === unit);
  const folder = sharedFolder(series.map(({ name }) => name.text));
  const tests = series.map(({ one, name, unit: own }) => ({
    ...name,
    text: titleWithUnit(name.text.slice(folder.length), isOneUnit ? null : own),
    isHighlighted: isHighlighted(figure, { series: one.name }),
  }));
  const names = systems.map((point) => ({
    ...nameCell(figure, point),
    isHighlighted: isHighlighted(figure, { series: null, x: point.x }),
  }));
  const gap = { text: isSparse(figure) ? DASH : NOT_MEASURED, isGap: true };
  const at = (test: number, system: number): StyledText => series[test]?.cells.get(systems[system]?.x ?? '') ?? gap;

  const transposed = isTransposed(figure);
  const [rowNames, columnNames] = transposed ? [tests, names] : [names, tests];
  const rows = rowNames.map((name, row) => {
    const styles = [name, ...columnNames.map((_, column) => (transposed ? at(row, column) : at(column, row)))];
    return { cells: styles.map(({ text }) => text), styles };
  });
  const columns = [
    textColumn(transposed ? (figure.seriesTitle ?? 'Measure') : figure.xTitle),
    ...columnNames.map(({ text }) => numberColumn(text)),
  ];
  const caption = [
    !layout.roles.isWide && titleWithUnit(metric.label, isOneUnit ? unit : null),
    folder && `on ${folder}…`,
  ]
    .filter(Boolean)
    .join(' ');
  const better = metric.better && `${metric.better} is better`;
  return [
    {
      caption: [caption, better].filter(Boolean).join(', ') || null,
      table: { columns, rows, isRanked: true, isMatrix: true },
    },
  ];
}

export function matrixNotes(figure: Matrix): FigureNote[] {
  const left = figure.series.length - shownSeries(figure).length;
  const line = isTransposed(figure) ? 'row' : 'column';
  const undirected = figure.series.filter(({ points }) => !points[0]?.metric.better);
  const bold = `The best median of each ${line} is bold, whether or not its lead is clear of noise.`;
  const shades = `Where cells are shaded, the shade deepens at ${listOf(SHADE_FROM.map((ratio) => `${ratio}×`))} behind it.`;
  const cut = `The table would be too large, so it leaves out the last ${countOf(left, line)}.`;
  const notes = [
    undirected.length < figure.series.length && { text: `${bold} ${shades}`, inRegion: bold },
    isSparse(figure) && { text: `A dash (${DASH}) is a result that was not measured. A failure says so.` },
    undirected.length > 0 && { text: `A ${line} has no best where nothing says whether more is better.` },
    left > 0 && { text: `${cut} The download has all, and claims count them.`, inRegion: `${cut} Claims count them.` },
  ];
  return notes.flatMap((note) => (note ? { kind: 'note', ...note } : []));
}
