import { headerOf, type Sheet, sheetsCsv } from '../analysis/download.ts';
import type { StudyResult } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { panelsIn } from '../analysis/figures/narrow.ts';
import type { Again } from '../analysis/rerun/conclusions.ts';
import { groupBy, remember, unique, uniqueBy } from '../base/collections.ts';
import { columnKey, countOf, listOf } from '../base/text.ts';
import type { Chart } from '../charts/chart.ts';
import { cautionSentence } from '../wording/caveats.ts';
import { confoundedSentence } from '../wording/confounders.ts';
import { sharedNotes } from '../wording/figure-notes.ts';
import type { CaptionedTable, FigureNote } from '../wording/table.ts';
import type { ColourOf, KindReport, Showing } from './kind.ts';
import { overlaid } from './overlay.ts';
import { panelCharts } from './panels.ts';
import { kindOf } from './registry.ts';

// What a page shows of a figure, whatever its kind.

/** With more panels than this, a glance gives each its headline alone. */
const MAX_PANELS_IN_FULL = 3;
const MAX_HEADLINES = 12;
const MAX_VARIED = 12;
const MAX_VARIED_LENGTH = 120;

/** A sentence about a panel, which says so unless the points that it names do. */
const aboutPanel = ({ title }: Figure, line: string): string =>
  line.includes(` (${title})`) || line.includes(`) in ${title}`) ? line : `${title}: ${line}`;

function headlines(kind: Showing<Figure>, { panels }: Figure, most: number): string[] {
  const rest = panels.length - most;
  return [
    ...panels.slice(0, most).map((panel) => aboutPanel(panel, kind.takeaway(panel))),
    ...(rest > 0 ? [`The figure has ${countOf(rest, 'more panel')}.`] : []),
  ];
}

function withFacetColumn(panel: Figure, sheet: Sheet): Sheet {
  const header = headerOf(panel, panel.spec.facet ?? '');
  if (sheet.some((column) => columnKey(column.header) === columnKey(header))) return sheet;
  return [{ header, cells: (sheet[0]?.cells ?? []).map(() => panel.layout.facets[0]?.name ?? null) }, ...sheet];
}

function joinedReports(reports: KindReport[]): KindReport {
  const lists = groupBy(
    reports.flatMap((report) => Object.entries(report.lists ?? {})),
    ([name]) => name,
  );
  return {
    points: reports.flatMap(({ points }) => points),
    lists: Object.fromEntries([...lists].map(([name, parts]) => [name, parts.flatMap(([, items]) => items)])),
  };
}

/** A kind's parts for a figure with a `facet`, joined from those of its panels. */
const panelByPanel = (kind: Showing<Figure>): Omit<Showing<Figure>, 'download'> => ({
  charts: (figure, colourOf) => panelCharts(figure, (panel) => kind.charts(panel, colourOf)),
  tables: ({ panels }) =>
    panels.flatMap((panel) =>
      kind
        .tables(panel)
        .map(({ caption, table }) => ({ caption: [panel.title, caption ?? []].flat().join(': '), table })),
    ),
  glance: (figure) =>
    figure.panels.length > MAX_PANELS_IN_FULL
      ? headlines(kind, figure, MAX_HEADLINES)
      : figure.panels.flatMap((panel) => kind.glance(panel).map((line) => aboutPanel(panel, line))),
  takeaway: (figure) => headlines(kind, figure, MAX_PANELS_IN_FULL).join(' '),
  notes: ({ panels }) => {
    const notes = panels.flatMap((panel) => kind.notes(panel).map((note) => ({ panel, note })));
    // What is not so of every panel says which it is about.
    return [...groupBy(notes, ({ note }) => note.text).values()].flatMap((same) =>
      same.slice(0, 1).map(({ note }) => {
        const where =
          same.length < panels.length
            ? `${listOf(
                same.map(({ panel }) => panel.title),
                4,
              )}: `
            : '';
        return { ...note, text: where + note.text };
      }),
    );
  },
  report: ({ panels }) => joinedReports(panels.map((panel) => kind.report(panel))),
});

function showing({ spec, panels }: Figure): Omit<Showing<Figure>, 'download'> {
  const kind = kindOf(spec);
  return panels.length === 0 ? kind : { ...panelByPanel(kind), ...kind.faceted };
}

const palettes = new WeakMap<readonly Figure[], ColourOf>();

function coloursOf(figures: readonly Figure[]): ColourOf {
  return remember(palettes, figures, () => {
    const colours = new Map<string, number>();
    const colourOf: ColourOf = (thing) => remember(colours, thing, () => colours.size);
    // In the study's order, so that no colour depends on which chart is drawn first.
    for (const figure of figures) {
      for (const panel of panelsIn(figure)) kindOf(figure.spec).coloured(panel).forEach(colourOf);
    }
    return colourOf;
  });
}

/** A figure's charts, the main one first. Colours are shared among `studyFigures`. */
export const chartsOf = (figure: Figure, studyFigures: readonly Figure[]): Chart[] =>
  showing(figure).charts(figure, coloursOf(studyFigures));

/** A figure's main chart with another run's series beside the published ones, on one axis and in one unit. */
export function overlayChart(figures: Again<Figure>): Chart | undefined {
  // A reader has the published run alone, and no history.
  if (figures.published.layout.roles.spansHistory) return undefined;
  const both = overlaid(figures);
  return chartsOf(both, [both])[0];
}

export const figureTables = (figure: Figure): CaptionedTable[] => showing(figure).tables(figure);

export const glanceLines = (figure: Figure): string[] => showing(figure).glance(figure);

export const kindReport = (figure: Figure): KindReport => showing(figure).report(figure);

/** What a reader must know to read a figure rightly. Each is said once, under the figure. */
export const figureNotes = (figure: Figure): FigureNote[] =>
  uniqueBy([...sharedNotes(figure), ...showing(figure).notes(figure)], ({ text }) => text);

/** A figure's values as CSV, unrounded. */
export function figureCsv(figure: Figure): string {
  const kind = kindOf(figure.spec);
  const whole = figure.panels.length === 0 ? kind.download(figure) : kind.faceted?.download?.(figure);
  return sheetsCsv(whole ? [whole] : figure.panels.map((panel) => withFacetColumn(panel, kind.download(panel))));
}

/** The takeaway of a study with no body: one paragraph a figure. */
export function generatedTakeaway({ figures }: StudyResult): string[] {
  return figures.map((figure) => {
    const sentences = [showing(figure).takeaway(figure), cautionSentence(figure.points), confoundedSentence(figure)]
      .filter(Boolean)
      .join(' ');
    return figures.length > 1 ? `${figure.title}: ${sentences}` : sentences;
  });
}

/** *What we varied*, from the figures: each column that names points, series or panels, with its values. */
export function derivedVaried({ figures }: StudyResult): string[] {
  const varied = figures.flatMap((figure) => {
    const { spec, data, layout } = figure;
    const facets = spec.facet === undefined ? [] : [data.metric(spec.facet).label];
    const values = layout.facets.map(({ name }) => data.nameOf(spec.facet ?? '', name).text);
    return [...kindOf(spec).varied(figure), ...facets.map((title) => ({ title, values }))];
  });
  if (varied.length === 0 && figures.length > 0)
    return ['Nothing: one setup, with each request timed segment by segment.'];
  return [...groupBy(varied, ({ title }) => title)].map(([title, same]) => {
    const values = unique(same.flatMap((one) => one.values));
    const fitting = values
      .slice(0, MAX_VARIED)
      .filter((_, index) => values.slice(0, index).join().length < MAX_VARIED_LENGTH);
    return `${title}: ${listOf(values, fitting.length)}`;
  });
}
