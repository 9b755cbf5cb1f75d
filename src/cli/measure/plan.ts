import { splitAmount } from '../../analysis/claims/amounts.ts';
import { DatasetView } from '../../analysis/data/dataset-view.ts';
import { groupBy } from '../../base/collections.ts';
import { type Diagnostic, error, isError, Problem, warning } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { suggest } from '../../base/suggest.ts';
import { labelKey, quote } from '../../base/text.ts';
import { converter } from '../../base/units.ts';
import { formatNamed } from '../../importers/detect.ts';
import { parametersImpliedBy, rolesOf } from '../../kinds/specs.ts';
import type { Hub } from '../../model/hub.ts';
import type { FigureSpec, Study } from '../../model/page.ts';
import type { MeasureSpec } from '../../model/schemas/dataset.ts';
import { placeOf, type Source } from '../../model/source.ts';
import { type StoredDataset, storedDataset } from '../store/stored-dataset.ts';
import { filledIn, placeholdersIn } from './placeholders.ts';
import {
  distinctColumns,
  keyOf,
  type Scenario,
  type Subject,
  scenarioColumns,
  scenarioName,
  scenariosOf,
} from './scenarios.ts';

/** One command line. It has several scenarios where the command measures them all in one go. */
export interface Job {
  /** Where it stands in the published run, and so where its rows are saved. */
  publishedRow: number;
  name: string;
  scenarios: Scenario[];
  /** What its scenarios have in common. */
  shared: Scenario;
}

/** What to measure of one dataset. */
export interface Plan {
  /** The path to the rows in the command's JSON, in place of the dataset's. */
  rows?: string | undefined;
  dataset: StoredDataset;
  measure: MeasureSpec;
  timeoutMs: number;
  /** The columns that make a scenario, the key first. */
  columns: string[];
  /** Those of them that the command is given. */
  placeholders: string[];
  /** The columns that the figures show. */
  metrics: string[];
  jobs: Job[];
}

export const TIMED = 'time';
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const problemsOfDataset = (diagnostics: readonly Diagnostic[], name: string): Diagnostic[] =>
  diagnostics.filter(({ file }) => file.startsWith(`data/${name}/`) || file.startsWith(`data/${name}.`));

function timeoutOf({ timeout }: MeasureSpec, source: Source): number {
  const { number = 0, suffix = '' } = splitAmount(timeout) ?? {};
  const ms = converter(suffix === 'm' ? 'min' : suffix || 's', 'ms')?.(number) ?? 0;
  if (ms > 0) return Math.min(ms, LONGEST_TIMER_MS);
  const place = placeOf(source, 'measure', 'timeout');
  throw new Problem(
    error('invalid-timeout', place, `${quote(timeout)} is no length of time.`, 'Write it as in 90s or 10min.'),
  );
}

/** The first row that the published run has of any of `scenarios`. New ones come after all. */
function publishedRowOf(scenarios: Scenario[], { data }: Subject): number {
  return scenarios.reduce((first, scenario) => {
    const conditions = [...scenario].map(([column, name]) => ({ column, names: [name] }));
    return Math.min(first, data?.published.select(conditions)[0] ?? first);
  }, Number.MAX_SAFE_INTEGER);
}

function jobOf(scenarios: Scenario[], subject: Subject): Job {
  const isShared = ([column, value]: [string, string]): boolean =>
    scenarios.every((other) => labelKey(other.get(column) ?? '') === labelKey(value));
  const shared = new Map([...(scenarios[0] ?? [])].filter(isShared));
  return {
    name: scenarioName(shared, keyOf(subject)) || 'every scenario',
    scenarios,
    shared,
    publishedRow: publishedRowOf(scenarios, subject),
  };
}

function planOf(hub: Hub, dataset: StoredDataset, measure: MeasureSpec, figures: FigureSpec[]): Plan {
  const { name, spec, source } = dataset;
  if (hub.unreadDatasets.has(name)) throw new Problem(...problemsOfDataset(hub.diagnostics, name));
  if (measure.format !== undefined && measure.format !== TIMED)
    formatNamed(measure.format, placeOf(source, 'measure', 'format'));
  const loaded = hub.datasets.get(name);
  const everyFigure = [...hub.studies.values()].flatMap((study) => study.figures).filter(({ data }) => data === name);
  const subject: Subject = {
    spec,
    figures,
    data: loaded ? new DatasetView(loaded, parametersImpliedBy(everyFigure)) : null,
  };
  const metrics = distinctColumns(figures.flatMap((figure) => rolesOf(figure).measured));

  const own = scenarioColumns(subject);
  // Where the parameters are not declared, a placeholder says that its column is one.
  const measured =
    subject.data
      ?.measures()
      .filter(({ better }) => better)
      .map((metric) => metric.name) ?? [];
  const others = spec.parameters ? [] : (loaded?.published.table.columns.map((column) => column.name) ?? []);
  const candidates = others.filter((column) => ![...metrics, ...measured].includes(column));
  const placeholders = placeholdersIn(measure.command, distinctColumns([...own, ...candidates]), source);
  const columns = distinctColumns([...own, ...placeholders]);
  const byCommand = groupBy(scenariosOf(subject, columns, placeholders), (scenario) =>
    JSON.stringify(filledIn(measure.command, scenario)),
  );
  const jobs = [...byCommand.values()].map((scenarios) => jobOf(scenarios, subject));
  return { dataset, measure, timeoutMs: timeoutOf(measure, source), columns, placeholders, metrics, jobs };
}

function studyNamed(hub: Hub, id: string): Study {
  const study = hub.studies.get(id.normalize('NFC'));
  const isOwn = ({ file }: Diagnostic): boolean =>
    file === study?.file || file.replace(/\.mdx?$/, '') === `content/studies/${id}`;
  const errors = hub.diagnostics.filter((one) => isError(one) && isOwn(one));
  if (errors.length > 0 && (!study || study.unreadFigures.length > 0 || study.figures.length === 0))
    throw new Problem(...errors);
  if (!study) throw new UsageError(`There is no study ${quote(id)}.`, suggest(id, [...hub.studies.keys()], 'studies'));
  if (study.figures.length > 0) return study;
  const fix = 'Add a figure, whose points are the scenarios.';
  throw new Problem(
    error('nothing-to-measure', { file: study.file, line: 1 }, 'The study has no figure, so nothing to measure.', fix),
  );
}

/** What a study needs measured, by dataset. It asks nothing of the study's claims, nor of other pages. */
export function planStudy(hub: Hub, id: string): { study: Study; plans: Plan[]; warnings: Diagnostic[] } {
  const study = studyNamed(hub, id);
  const plans: Plan[] = [];
  const warnings: Diagnostic[] = [];
  for (const [name, figures] of groupBy(study.figures, ({ data }) => data)) {
    const dataset = storedDataset(hub.root, name);
    const { spec, source } = dataset;
    if (spec.measure) plans.push(planOf(hub, dataset, spec.measure, figures));
    else {
      const fix = `Add "measure: { command: [node, bench.js, "{size}"] }" to ${source.file}${spec.remeasure ? ', or run its "remeasure" command yourself' : ''}.`;
      warnings.push(
        warning('no-measure-command', source, `The dataset ${quote(name)} does not say how it is measured.`, fix),
      );
    }
  }
  if (plans.length === 0) throw new Problem(...warnings.map((one): Diagnostic => ({ ...one, severity: 'error' })));
  return { study, plans, warnings };
}
