import { remember, unique, uniqueBy } from '../../base/collections.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Metric } from '../figure.ts';
import { matchingRows } from '../figures/other-run.ts';
import { type NamedScenario, scenariosIn } from '../rerun/scenarios.ts';

/** With more than this, a column of ids has been taken for a parameter. */
const MAX_BENCHMARKS = 5000;

/** All that a dataset has ever measured. */
export interface Benchmarks {
  /** Each in the newest run that has it. Those of the latest run come first. */
  scenarios: NamedScenario[];
  /** The measures that have a direction. */
  metrics: Metric[];
}

const known = new WeakMap<DatasetView, Benchmarks>();

export const benchmarksOf = (data: DatasetView): Benchmarks =>
  remember(known, data, () => {
    const views = data.dataset.runs.toReversed().map((run) => data.of(run));
    const scenarios: NamedScenario[] = [];
    // Most runs have the very rows of another, and need no second look.
    const shapes = uniqueBy(views, (view) => {
      const naming = [data.key ?? '', ...data.parameters(view)].map((name) => view.labels(name));
      return JSON.stringify(naming.map((labels) => [labels?.column.name, labels?.names, labels?.codes.join()]));
    });
    for (const view of shapes) {
      if (scenarios.length > MAX_BENCHMARKS) break;
      const covered = new Set(scenarios.flatMap((scenario) => matchingRows(data, scenario, view)));
      if (covered.size === view.run.table.rowCount) continue;
      for (const one of scenariosIn(data, view, false))
        if (!one.rows.some((row) => covered.has(row))) scenarios.push(one);
    }
    const measures = unique([data.published, ...scenarios.map(({ view }) => view)]).flatMap((view) =>
      data.measures(view),
    );
    // A column that was renamed, or changed its unit, is one measure.
    const metrics = uniqueBy(
      measures.filter(({ better }) => better),
      ({ name, unit }) => data.published.column(name, unit) ?? name,
    );
    return { scenarios: scenarios.slice(0, MAX_BENCHMARKS), metrics };
  });
