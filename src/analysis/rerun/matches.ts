import { attempt, type Diagnostic, error, type Place } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { WHOLE_PACKAGE } from '../../importers/names.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lostShare } from '../data/loss.ts';
import type { RunView } from '../data/run-view.ts';
import { differingColumns } from '../figures/one-scenario.ts';
import { matchingRows } from '../figures/other-run.ts';
import type { Pair } from './changes.ts';
import { SEPARATE_THEM } from './conclusions.ts';
import { type Fault, faultOf } from './faults.ts';
import { type Measure, sampleOf } from './measures.ts';
import type { NamedScenario } from './scenarios.ts';

/** A scenario of the baseline, found in the run. */
export interface Match {
  name: string;
  scenario: NamedScenario;
  /** Its rows in the run, and where they start. */
  rows: number[];
  place: Place;
  loss: number | null;
  fault: Fault | null;
}

export interface Matches {
  matches: Match[];
  /** Those with a value in both runs. */
  pairs: Pair[];
  /** Those with a value in the baseline alone. */
  gaps: Pair[];
  /** The scenarios that the run lacks. */
  skipped: NamedScenario[];
}

/** The rows that say that a scenario's whole package crashed or did not build, and so stand for it. */
function crashedRows({ key }: DatasetView, { identity }: NamedScenario, view: RunView): number[] {
  if (key === null || !view.labels(key) || !view.labels('package')) return [];
  const inPackage = identity.filter(({ column }) => column === 'package');
  return view.select([{ column: key, names: [WHOLE_PACKAGE], exactly: true }, ...inPackage]);
}

/** Finds each scenario in `view`, and reads it in both runs. What cannot be read goes to `diagnostics`. */
export function matchScenarios(
  data: DatasetView,
  scenarios: NamedScenario[],
  view: RunView,
  measures: Measure[],
  diagnostics: Diagnostic[],
): Matches {
  const areRequests = measures.some(({ percentile }) => percentile !== null);
  const result: Matches = { matches: [], pairs: [], gaps: [], skipped: [] };
  for (const scenario of scenarios) {
    const { name } = scenario;
    const own = matchingRows(data, scenario, view, areRequests);
    const rows = own.length > 0 ? own : crashedRows(data, scenario, view);
    if (rows.length === 0) {
      result.skipped.push(scenario);
      continue;
    }
    const place = view.placeOf(rows[0]);
    const [mixed] = differingColumns(data, view, rows, areRequests);
    if (mixed) {
      const message = `Several scenarios here could be ${quote(name)}: they differ in the column ${quote(mixed.column.name)}, which ${scenario.view.run.table.file} lacks.`;
      diagnostics.push(error('ambiguous-scenario', place, message, SEPARATE_THEM));
      continue;
    }
    attempt(diagnostics, () => {
      const known = measures
        .map((measure) => ({ ...measure, before: sampleOf(data, scenario.view, scenario.rows, measure) }))
        .filter(({ before }) => before.value !== null);
      const loss = lostShare(view, rows);
      const match = { name, scenario, rows, place, loss, fault: faultOf(data, scenario, { view, rows }, known) };
      const pairs = known.map((measure) => ({ ...measure, match, now: sampleOf(data, view, rows, measure) }));
      result.matches.push(match);
      for (const pair of pairs) (pair.now.value === null ? result.gaps : result.pairs).push(pair);
    });
  }
  return result;
}
