import type { Figure, Metric } from '../../analysis/figure.ts';
import { shownRuns } from '../../analysis/figures/check-spec.ts';
import { valueTitle } from '../../analysis/figures/titles.ts';
import { filtersOf, passing } from '../../analysis/figures/where.ts';
import { benchmarksOf } from '../../analysis/history/benchmarks.ts';
import { type NamedStep, stepsOf } from '../../analysis/history/steps.ts';
import { timelineOf } from '../../analysis/history/timeline.ts';
import type { NamedScenario } from '../../analysis/rerun/scenarios.ts';
import { groupBy, remember, unique } from '../../base/collections.ts';
import type { Run } from '../../model/dataset.ts';

/** One line of a history: a scenario in one measure. */
export interface Track {
  /** The heading of its chart, and its name within that chart. */
  title: string;
  series: string | null;
  facet: string | null;
  metric: Metric;
  /** One for each run that is shown; NaN where it has none. */
  values: number[];
  steps: NamedStep[];
}

export interface Tracks {
  /** The runs that have any of the figure's values, oldest first. */
  runs: Run[];
  tracks: Track[];
}

/** The dataset's scenarios that a figure selects, be they in the published run or long gone. */
function scenariosOf({ spec, data }: Figure): NamedScenario[] {
  const filters = filtersOf(spec, data);
  return [...groupBy(benchmarksOf(data).scenarios, ({ view }) => view)].flatMap(([view, scenarios]) => {
    const selected = new Set(passing(spec, data, view, view.select(filters)));
    return scenarios.flatMap((scenario) => {
      const rows = scenario.rows.filter((row) => selected.has(row));
      if (rows.length === scenario.rows.length) return scenario;
      return rows.length === 0 ? [] : { ...scenario, rows, identity: [...scenario.identity, ...filters] };
    });
  });
}

const nameIn = ({ view, rows: [row = 0] }: NamedScenario, column: string | undefined): string | null =>
  (column !== undefined && view.labels(column)?.nameAt(row)) || null;

/** Each scenario's heading: its facet, and whatever else tells it from the others there, apart from its series. */
function titlesOf({ spec, data }: Figure, scenarios: NamedScenario[]): Map<NamedScenario, string> {
  const columns = unique([data.key ?? [], ...scenarios.map(({ view }) => data.parameters(view))].flat());
  const titles = [...groupBy(scenarios, (one) => nameIn(one, spec.facet))].flatMap(([facet, same]) => {
    const lines = [...groupBy(same, (one) => nameIn(one, spec.series)).values()];
    const telling = columns.filter((column) =>
      lines.some((line) => new Set(line.map((one) => nameIn(one, column))).size > 1),
    );
    const shown = [...(facet === null ? [] : [spec.facet ?? '']), ...telling];
    return same.map((one): [NamedScenario, string] => {
      const [first, ...rest] = shown.flatMap((column) => {
        const name = nameIn(one, column);
        return name === null
          ? []
          : data.isKey(column)
            ? (data.labelOf(column, name) ?? name)
            : valueTitle(data, column, name);
      });
      const alone = spec.series === undefined ? one.name : data.metric(spec.y?.[0] ?? '').label;
      return [one, rest.length > 0 ? `${first} (${rest.join(', ')})` : (first ?? alone)];
    });
  });
  return new Map(titles);
}

function tracksIn(figure: Figure): Tracks {
  const { spec, data, layout } = figure;
  const all = data.dataset.runs;
  const window = new Set(shownRuns(figure));
  const metrics = unique(layout.series.flatMap((one) => one.metrics));
  const scenarios = scenariosOf(figure);
  const found = [...titlesOf(figure, scenarios)].flatMap(([scenario, title]) =>
    metrics.map((metric) => ({ scenario, title, metric, values: timelineOf(data, scenario, metric).values })),
  );
  const has = (values: Float64Array, index: number): boolean => !Number.isNaN(values[index]);
  const indexes = [...all.keys()].filter(
    (at) => window.has(all[at] as Run) && found.some(({ values }) => has(values, at)),
  );
  const tracks = found
    .filter(({ values }) => indexes.some((index) => has(values, index)))
    .map(({ scenario, title, metric, values }): Track => {
      const series = layout.roles.isWide ? metric.name : nameIn(scenario, spec.series);
      const name = series === null ? title : `${title}, ${layout.roles.isWide ? metric.label : series}`;
      return {
        title,
        series,
        facet: nameIn(scenario, spec.facet),
        metric,
        values: indexes.map((index) => values[index] as number),
        steps: stepsOf(data, scenario, metric)
          .filter(({ run }) => window.has(run))
          .map((step) => ({ ...step, scenario: { ...scenario, name } })),
      };
    });
  return { runs: indexes.map((index) => all[index] as Run), tracks };
}

const known = new WeakMap<Figure['spec'], WeakMap<Figure['data'], Tracks>>();

/** What a legend calls a line. */
export const lineName = ({ spec, data, layout }: Figure, { metric, series }: Track): string | null =>
  layout.roles.isWide ? metric.label : series && valueTitle(data, spec.series ?? '', series);

/** Worked out only when a figure is shown, since checking its claims needs none of it. */
export function tracksOf(figure: Figure): Tracks {
  const { spec, data, switchedOff } = figure;
  const all = remember(
    remember(known, spec, () => new WeakMap<Figure['data'], Tracks>()),
    data,
    () => tracksIn(figure),
  );
  if (!switchedOff) return all;
  return { ...all, tracks: all.tracks.filter((track) => !switchedOff.includes(lineName(figure, track) ?? '')) };
}
