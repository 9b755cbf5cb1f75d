import { converting, titleWithUnit } from '../../analysis/display.ts';
import type { Sheet } from '../../analysis/download.ts';
import type { Figure } from '../../analysis/figure.ts';
import { setupsIn, takeTurns } from '../../analysis/history/setups.ts';
import { type Event, eventsOf, sizeOf } from '../../analysis/history/steps.ts';
import { handyUnit, significant } from '../../base/format.ts';
import { countOf } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import { commitLink, commitName, dayOf, eventsTable } from '../../wording/steps.ts';
import { type CaptionedTable, numberColumn, textColumn } from '../../wording/table.ts';
import { type Track, tracksOf } from './tracks.ts';

const MAX_STEPS_UNFOLDED = 5;
/** These keep a page light, however long its history. */
const MAX_STEPS = 200;
const MAX_VALUES = 12_000;
/** More digits than any benchmark is good for, and fewer than a mean's binary tail. */
const DIGITS = 9;

export const figureEvents = (figure: Figure): Event[] =>
  eventsOf(tracksOf(figure).tracks.flatMap(({ steps }) => steps));

const nameOf = ({ title, series }: Track): string => (series === null ? title : `${title}, ${series}`);

/** Where hosts or recipes take turns, one commit has a row for each, and this tells them apart. */
const setupNames = (runs: Run[]): (string | null)[] | null =>
  takeTurns(runs) ? setupsIn(runs).ofRun.map(({ name }) => name) : null;

function stepTables(events: Event[]): CaptionedTable[] {
  if (events.length === 0) return [];
  if (events.length <= MAX_STEPS_UNFOLDED)
    return [{ caption: 'Lasting steps, newest first', table: eventsTable(events) }];
  const largest = events.toSorted((a, b) => sizeOf(b.step) - sizeOf(a.step)).slice(0, MAX_STEPS_UNFOLDED);
  const foldedUnder =
    events.length > MAX_STEPS
      ? `The latest ${MAX_STEPS} of ${events.length} steps. The page of changes has them all`
      : `All ${events.length} steps, newest first`;
  return [
    { caption: 'The largest lasting steps', table: eventsTable(largest) },
    { caption: null, foldedUnder, table: eventsTable(events.slice(0, MAX_STEPS)) },
  ];
}

function valuesTable(figure: Figure): CaptionedTable {
  const { runs, tracks } = tracksOf(figure);
  const shown = [...runs.entries()].slice(-Math.ceil(MAX_VALUES / Math.max(1, tracks.length))).reverse();
  const columns = tracks.map((track) => {
    const { unit, display } = track.metric;
    const least = track.values.reduce((low, value) => (value > 0 ? Math.min(low, value) : low), Number.MAX_VALUE);
    const handy = display ?? (unit === 's' ? handyUnit(least, unit) : unit);
    return { title: titleWithUnit(nameOf(track), handy), values: track.values, convert: converting(unit, handy) };
  });
  const isDated = runs.some(dayOf);
  const setups = setupNames(runs);
  const rows = shown.map(([index, run]) => ({
    cells: [
      commitName(run),
      ...(isDated ? [dayOf(run)] : []),
      ...(setups ? [setups[index] ?? ''] : []),
      ...columns.map(({ values, convert }) =>
        Number.isNaN(values[index]) ? '' : significant(convert(values[index] as number), DIGITS),
      ),
    ],
    styles: [commitLink(run)],
  }));
  const cut =
    shown.length < runs.length
      ? ` of the latest ${countOf(shown.length, 'run')}. The download has all ${runs.length}`
      : '';
  return {
    caption: null,
    foldedUnder: `Exact values${cut}`,
    table: {
      columns: [
        ...(isDated ? ['Run', 'Date'] : ['Run']).map(textColumn),
        ...(setups ? [textColumn('Measured on')] : []),
        ...columns.map(({ title }) => numberColumn(title)),
      ],
      rows,
    },
  };
}

export const historyTables = (figure: Figure): CaptionedTable[] => [
  ...stepTables(figureEvents(figure)),
  valuesTable(figure),
];

/** A row for each run, and a column for each line. */
export function historySheet(figure: Figure): Sheet {
  const { runs, tracks } = tracksOf(figure);
  const setups = setupNames(runs);
  return [
    { header: 'run', cells: runs.map(({ id }) => id) },
    ...(['date', 'commit'] as const).map((fact) => ({
      header: fact,
      cells: runs.map(({ meta }) => meta[fact] ?? null),
    })),
    ...(setups ? [{ header: 'host', cells: setups }] : []),
    ...tracks.map((track) => ({
      header: `${nameOf(track)} (${track.metric.unit ?? track.metric.label})`,
      cells: track.values.map((value) => (Number.isNaN(value) ? null : value)),
    })),
  ];
}
