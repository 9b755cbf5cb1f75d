import type { Band, BandChart, Chart, PanelChart, TimelineChart, XYChart } from '../../src/charts/chart.ts';
import type { Mark, XY } from '../../src/charts/marks/mark.ts';
import { at, bars, datum, HOSTILE, lines, log, series, spread, times, wobble } from './examples.ts';

// Descriptions of fronts, bands, panels and timelines. All the data here is invented.

const described = { title: 'Parsers', description: 'Time to parse.', notes: [] };
const NAMES = ['tree', 'flat', 'graph/layered', 'hash', 'scan'];
const DAY = 86_400_000;
export const dayOf = (index: number): number => Date.UTC(2025, 0, 1) + index * DAY;

export const bandsOf = (bands: Band[], rest: Partial<BandChart> = {}): BandChart => ({
  ...described,
  kind: 'bands',
  categoryTitle: 'Parser',
  value: { title: 'Time (ms)', scale: 'linear' },
  better: 'lower',
  fromZero: false,
  bands,
  ...rest,
});

export const band = (label: string, value: number, marks: Mark[]): Band => ({
  label,
  datum: datum(label, value),
  colour: 0,
  marks,
});

function box(label: string, median: number, isDense: boolean): Band {
  const bell = times(25, (i): XY => [median - 12 + i, Math.exp(-((i - 12) ** 2) / 40)]);
  const beneath: Mark = isDense
    ? { type: 'area', top: bell, bottom: bell.map(([x, y]) => [x, -y]) }
    : { type: 'dot', look: 'sample', points: times(20, (i) => [median + 9 * wobble(i + 1), 0.8 * wobble(i + 50)]) };
  return band(label, median, [
    beneath,
    { type: 'rule', from: [median - 9, 0], to: [median + 9, 0], look: 'whisker' },
    { type: 'bar', x: [median - 3, median + 4], y: [-0.5, 0.5], look: 'box' },
    { type: 'rule', from: [median, -0.5], to: [median, 0.5], look: 'strong' },
    { type: 'dot', look: 'outlier', points: [[median + 20, 0]] },
  ]);
}

export const panelsOf = (panels: PanelChart['panels'], scales: PanelChart['scales'] = 'shared'): PanelChart => ({
  ...described,
  kind: 'panels',
  scales,
  panels,
});

export const timelines = (count: number, runs: number, rest: Partial<TimelineChart> = {}): TimelineChart => ({
  ...described,
  kind: 'timelines',
  scales: 'free',
  x: 'time',
  runs: times(runs, (i) => ({ x: dayOf(i), label: `run ${i}` })),
  value: { title: 'Time', scale: 'linear' },
  better: 'lower',
  panels: times(count, (panel) => {
    const steps = times(panel % 3, (i) => Math.round((runs * (i + 1)) / 3));
    const level = (run: number): number =>
      (panel + 1) * 10 * (steps.filter((step) => step <= run).length % 2 ? 1.5 : 1);
    const values = times(runs, (run) => level(run) * (1 + 0.04 * wobble(run + panel)));
    return {
      title: `${panel % 2 ? 'end_to_end/http2_consecutive' : 'parse'}_${panel}`,
      unit: panel % 2 ? 'ms' : 'µs',
      text: `~${level(runs)} ${panel % 2 ? 'ms' : 'µs'}`,
      series: [{ name: null, colour: 0, values }],
      rules: steps.map((step, i) => ({
        role: 'step',
        x: dayOf(step),
        label: `${i ? '−33%' : '+50%'} at 3f2a9c${i}`,
        href: `https://example.com/commit/3f2a9c${i}`,
        change: i ? 'better' : 'worse',
      })),
    };
  }),
  ...rest,
});

const recall = { title: 'Recall', scale: 'linear', ticks: 'auto', better: 'higher' } as const;
const fronts: XYChart = lines(
  NAMES.map((name, s) =>
    series(
      times(8, (i) =>
        datum(`ef=${2 ** i}`, (9e4 / (s + 1) ** 1.5 / (1 + i * i * 0.1)) * (i % 3 === 1 ? 0.5 : 1), {
          x: 1 - (0.5 - s * 0.04) * 0.65 ** i,
          beaten: i % 3 === 1,
        }),
      ),
      name,
      s,
    ),
  ),
  { kind: 'scatter', frontier: true, x: recall, value: { title: 'Queries per s', scale: 'log' } },
);

const barPanel = (title: string, size: number) =>
  bars([series(NAMES.map((name, i) => datum(name, size * (1 + i))))], { title });

export const COMPOSED: Record<string, Chart> = {
  'box plots': bandsOf([box('tree', 40, false), box('flat', 62, true)], { thickness: 34 }),
  'cells and words': bandsOf([
    band('tree', 2, [
      { type: 'cell', x: [0, 1], shade: 0.2 },
      { type: 'cell', x: [1, 2], shade: 0.5 },
      { type: 'text', at: [0.5, 0], text: HOSTILE[0] ?? '' },
    ]),
  ]),
  'highlighted scores': bars(
    [
      series(
        NAMES.map((name, i) =>
          datum(name, 2.4 ** (i + 1), { ...spread(2 ** i, 3 ** (i + 1)), emphasis: i === 1 ? 'accent' : 'muted' }),
        ),
      ),
    ],
    log,
  ),
  fronts,
  'ranged fronts': {
    ...fronts,
    x: { ...recall, range: [0.8, 1] },
    series: fronts.series.map((one, s) => ({ ...one, emphasis: s === 1 ? 'accent' : 'muted' })),
  },
  'time axis': lines([series(times(9, (i) => at(dayOf(i * i * 3), 50 + i * 3, { label: `v1.${i}` })))], {
    x: { title: 'Released', scale: 'time' },
    rules: [
      { role: 'step', x: dayOf(75), label: '+9% at 3f2a9c1', href: 'https://example.com/3f2a9c1', change: 'better' },
    ],
  }),
  'bar panels': panelsOf([barPanel('small', 20), barPanel('medium', 90), barPanel('large', 400)]),
  'line panels': panelsOf(
    [1, 30].map((size) =>
      lines(
        NAMES.slice(0, 2).map((name, s) =>
          series(
            [1, 2, 4, 8].map((n) => at(n, size * n * (s + 1))),
            name,
            s,
          ),
        ),
        { title: `${size} kB` },
      ),
    ),
    'free',
  ),
  timelines: timelines(6, 120),
  'no panels': panelsOf([]),
};
