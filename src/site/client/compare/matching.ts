import type { DatasetView } from '../../../analysis/data/dataset-view.ts';
import type { RunView } from '../../../analysis/data/run-view.ts';
import type { Figure } from '../../../analysis/figure.ts';
import { matchingRows } from '../../../analysis/figures/other-run.ts';
import { holdsRequests } from '../../../analysis/rerun/measures.ts';
import { shownIn } from '../../../analysis/rerun/regressions.ts';
import { type NamedScenario, scenariosIn } from '../../../analysis/rerun/scenarios.ts';
import { groupBy, unique } from '../../../base/collections.ts';
import { columnKey } from '../../../base/text.ts';
import type { Run } from '../../../model/dataset.ts';
import { tableFromRows } from '../../../tables/from-rows.ts';

/** The scenario that a reader has picked for each of their benchmarks, by name. */
export type Matched = ReadonlyMap<string, string>;

/** What a reader could still pair off: their benchmarks that match no scenario, and the scenarios that none matches. */
export interface Unmatched {
  benchmarks: string[];
  scenarios: string[];
}

type Benchmark = Pick<NamedScenario, 'name' | 'rows'>;

/** A file that has none of the dataset's naming columns is told apart by its own words. */
function benchmarksIn(data: DatasetView, view: RunView, areRequests: boolean): Benchmark[] {
  const known = scenariosIn(data, view, areRequests);
  const isNamed = known.length > 1 || known.some(({ identity }) => identity.length > 0);
  const words = view.columns.filter((column) => column.kind === 'text' && column !== view.failed?.column);
  if (isNamed || areRequests || words.length === 0) return known;
  const groups = groupBy(view.select([]), (row) => words.map((column) => column.label(row)).join(', '));
  return [...groups].map(([name, rows]) => ({ name, rows }));
}

/** A run in which some rows bear the names of the dataset's scenarios. */
function renamed(run: Run, view: RunView, scenarioAt: Map<number, NamedScenario>): Run {
  const { table } = run;
  const names = unique(unique(scenarioAt.values()).flatMap(({ identity }) => identity.map(({ column }) => column)));
  const cells = Array.from({ length: table.rowCount }, (_, row) =>
    names.map(
      (name) =>
        scenarioAt.get(row)?.identity.find(({ column }) => column === name)?.names[0] ??
        view.labels(name)?.nameAt(row) ??
        '',
    ),
  );
  // The line numbers keep a row that has no name from being dropped as blank.
  const read = tableFromRows(
    ['\0', ...names],
    cells.map((row, index) => [String(index), ...row]),
    { file: table.file, decimal: '.', keepRow: () => true },
  ).table;
  if (read?.rowCount !== table.rowCount) return run;
  const kept = table.columns.filter((column) => !names.some((name) => columnKey(name) === columnKey(column.name)));
  return { ...run, table: { ...table, columns: [...read.columns.slice(1), ...kept] } };
}

/** A reader's run with their benchmarks under the names of the scenarios that they have matched them to. */
export function withMatches(
  data: DatasetView,
  figures: Figure[],
  run: Run,
  matched: Matched,
): { run: Run; unmatched: Unmatched } {
  const view = data.of(run);
  const areRequests = holdsRequests(figures);
  const all = scenariosIn(data, data.published, areRequests);
  const scenarioAt = new Map(
    all.flatMap((scenario) => matchingRows(data, scenario, view, areRequests).map((row) => [row, scenario] as const)),
  );
  const found = new Set(scenarioAt.values());
  const scenarios = shownIn(figures, all, areRequests).filter((scenario) => !found.has(scenario));
  const benchmarks = benchmarksIn(data, view, areRequests).filter(
    ({ rows }) => !rows.some((row) => scenarioAt.has(row)),
  );
  const pairs = benchmarks.flatMap(({ name, rows }) => {
    const scenario = matched.has(name) && scenarios.find((one) => one.name === matched.get(name));
    return scenario ? { rows, scenario } : [];
  });
  for (const { rows, scenario } of pairs) for (const row of rows) scenarioAt.set(row, scenario);
  return {
    run: pairs.length > 0 ? renamed(run, view, scenarioAt) : run,
    unmatched: {
      benchmarks: scenarios.length > 0 ? benchmarks.map(({ name }) => name) : [],
      scenarios: benchmarks.length > 0 ? scenarios.map(({ name }) => name) : [],
    },
  };
}
