import type { Figure } from '../../analysis/figure.ts';
import { mapSeries } from '../../analysis/figures/points.ts';
import { valueTitle } from '../../analysis/figures/titles.ts';
import { type Event, sizeOf, stepReport } from '../../analysis/history/steps.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { countOf } from '../../base/text.ts';
import { eventSentence, MACHINE_NOTE } from '../../wording/steps.ts';
import type { Kind, Showing } from '../kind.ts';
import { subjectOf } from '../shared/chart-data.ts';
import { measurePlain, plain, plainMistakes, plainRoles } from '../shared/plain.ts';
import { timelineChart } from './chart.ts';
import { figureEvents, historySheet, historyTables } from './tables.ts';
import { lineName, tracksOf } from './tracks.ts';

const MAX_HEADLINES = 3;

const isOwn = ({ step }: Event): boolean => step.scope === 'benchmark';

/** How many steps there are, then the largest that are not the machine's. */
function glance(figure: Figure): string[] {
  const { runs, tracks } = tracksOf(figure);
  const events = figureEvents(figure);
  const own = events.filter(isOwn);
  const steps = own.length === 0 ? 'no lasting step' : countOf(own.length, 'lasting step');
  const ofMachine =
    events.length > own.length ? `, and the whole machine has ${countOf(events.length - own.length, 'step')}` : '';
  const benchmarks = countOf(groupBy(tracks, ({ title }) => title).size, 'benchmark');
  const count = `${figure.metric.label} has ${steps} in ${benchmarks} over ${countOf(runs.length, 'run')}${ofMachine}.`;
  const [largest, ...next] = own
    .sort((a, b) => sizeOf(b.step) - sizeOf(a.step))
    .slice(0, MAX_HEADLINES)
    .map(eventSentence);
  // The first line stands alone as a study's answer, so it names a step.
  if (largest === undefined) return [count];
  return [
    `${count} ${own.length === 1 ? 'The step' : 'The largest'}${ofMachine && ' of one benchmark'} is in ${largest}`,
    ...next,
  ];
}

// Panels come from all the runs and not from the published one, so the whole figure is shown at once.
const showing: Showing<Figure> = {
  charts(figure, colourOf) {
    const { runs, tracks } = tracksOf(figure);
    const { title, metric, spec, data } = figure;
    const lines = tracks.map((track) => ({
      ...track,
      name: lineName(figure, track),
      colour: track.series === null ? 0 : colourOf(track.series),
    }));
    const chart = timelineChart(runs, lines, {
      title,
      metric,
      scale: spec.scale ?? 'linear',
      scales: spec.scales ?? 'free',
    });
    const points = groupBy(figure.points, ({ facet }) => valueTitle(data, spec.facet ?? '', facet ?? ''));
    return [
      {
        ...chart,
        panels: chart.panels.map((panel) => ({ ...panel, subjects: points.get(panel.title)?.map(subjectOf) })),
      },
    ];
  },
  tables: historyTables,
  glance,
  takeaway: (figure) => glance(figure)[0] ?? '',
  notes: (figure) => (figureEvents(figure).every(isOwn) ? [] : [{ kind: 'note', text: MACHINE_NOTE }]),
  download: historySheet,
  report: (figure) => ({
    ...plain.report(figure),
    lists: {
      steps: tracksOf(figure).tracks.flatMap(({ title, series, facet, steps }) =>
        steps.map((step) => ({ x: title, series, facet, ...stepReport(step) })),
      ),
    },
  }),
};

/** Its points are the published run's, so that they can be quoted and claimed like any. */
export const history = {
  ...plain,
  ...showing,
  faceted: showing,
  takes: ['y', 'series', 'scale'],
  mistakes: (spec) => plainMistakes(spec).filter(([, key]) => key !== 'x'),
  roles: (spec) => ({ ...plainRoles(spec), namesScenarios: true, spansHistory: true, xTitle: 'Benchmark' }),
  measure(panel) {
    const measured = measurePlain(panel);
    // A panel's only point goes by the panel's name.
    const named = mapSeries(measured, ({ points, facet }) =>
      points.map((point) => (point.x === '' && facet !== null ? { ...point, x: facet } : point)),
    );
    return {
      ...measured,
      ...named,
      categories: unique(named.series.flatMap(({ points }) => points.map(({ x }) => x))),
    };
  },
  title: ({ metric }) => `${metric.label} over the runs`,
  compares: () => false,
  coloured: ({ series }) => series.flatMap(({ name }) => name ?? []),
  varied: ({ dataset }) => [{ title: 'The version', values: [countOf(dataset.runs.length, 'run')] }],
} satisfies Kind;
