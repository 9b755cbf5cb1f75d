import { existsSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { type InputFile, type ReadRunOptions, readRun } from '../../analysis/rerun/read-run.ts';
import { attempt, type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { suggest } from '../../base/suggest.ts';
import { quote } from '../../base/text.ts';
import { loadReaders } from '../../importers/detect.ts';
import { labelsNamedIn } from '../../kinds/specs.ts';
import { Loader } from '../../load/cache.ts';
import { readSettings } from '../../load/settings.ts';
import { splitRuns } from '../../load/split-runs.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import type { Hub } from '../../model/hub.ts';
import { runSchema } from '../../model/schemas/dataset.ts';
import { bytesOf, STDIN } from '../inputs.ts';
import { pathFrom } from '../options.ts';

export const HUB_FILE = /^(?:content|data|public)(?:\/|$)/;

/** What was typed for a run: a name, or files, or a word that could be either. */
export interface RunSource {
  name: string | null;
  inputs: InputFile[];
  /** Why a file was not read. */
  problems: Diagnostic[];
}

/** A file's name in messages: from the hub's root if it is one of the hub's, else in a form that cannot pass for one. */
function nameOf(typed: string, root: string): string {
  if (typed === STDIN) return 'stdin';
  const fromHub = relative(root, pathFrom(typed)).replaceAll(sep, '/');
  if (HUB_FILE.test(fromHub)) return fromHub;
  const name = typed.replaceAll('\\', '/');
  return HUB_FILE.test(name) ? `./${name}` : name;
}

const isRunOf = ({ runs }: Dataset, name: string | null): boolean => runs.some(({ id }) => id === name);

/** Reads the files. One word that names a run of `datasets` means that run. */
export async function sourceOf(typed: string[], hub: Hub, datasets: Dataset[], format?: string): Promise<RunSource> {
  const [name = null] = typed.length === 1 ? typed : [];
  if (datasets.some((dataset) => isRunOf(dataset, name))) return { name, inputs: [], problems: [] };
  const source: RunSource = { name: null, inputs: [], problems: [] };
  for (const file of typed) {
    if (file !== STDIN && !existsSync(pathFrom(file))) {
      // A run that cannot be read is missing from its dataset, and the hub's problems say why.
      const unread = hub.diagnostics.filter((one) => /^data\/[^/]+\/(.+)\.\w+$/.exec(one.file)?.[1] === file);
      if (unread.length > 0) return { ...source, problems: unread };
      const runs = datasets.flatMap((dataset) => dataset.runs.map(({ id }) => id));
      const fix = name === null || /[/\\]|\.[a-z]+$/i.test(file) ? 'Check the path.' : suggest(file, runs, 'runs');
      throw new UsageError(`There is no file or run ${quote(file)}.`, fix);
    }
    try {
      const bytes = await bytesOf(file);
      await loadReaders(bytes, format);
      source.inputs.push({ file: nameOf(file, hub.root), bytes });
    } catch (thrown) {
      if (!(thrown instanceof Problem)) throw thrown;
      source.problems.push(...thrown.diagnostics);
    }
  }
  return source;
}

/** A table outside the hub may have a YAML file beside it, as a run has. */
function withDescription(run: Run, root: string, diagnostics: Diagnostic[]): Run {
  const { file } = run.table;
  const beside = file.replace(/\.(?:csv|tsv|jsonl|ndjson)$/i, '.yaml');
  if (beside === file || HUB_FILE.test(file) || !existsSync(pathFrom(beside))) return run;
  const loader = new Loader(root);
  const { data, isWhole } = readSettings(loader, runSchema, relative(root, pathFrom(beside)), true);
  // It may as well describe a dataset, or something else altogether.
  if (!isWhole) return run;
  diagnostics.push(...loader.diagnostics);
  return { ...run, meta: { ...run.meta, ...data } };
}

/** In a dataset whose files hold many runs, a file to compare must hold one. */
function onlyRunIn(run: Run, { spec }: Dataset, diagnostics: Diagnostic[]): Run {
  const [first, ...others] = splitRuns(run.table, spec, diagnostics) ?? [];
  if (others.length === 0) return first ? { ...run, table: first.table, meta: { ...run.meta, ...first.facts } } : run;
  const place = { file: run.table.file, line: run.table.headerLine };
  const message = `This file holds ${others.length + 1} runs, which would count as rounds of one.`;
  throw new Problem(error('several-runs', place, message, "Keep one run's rows, or name a stored run."));
}

/** The run that a source stands for in a dataset. Null if there is none, with any errors in `diagnostics`. */
export function runFrom(
  { name, inputs, problems }: RunSource,
  hub: Hub,
  dataset: Dataset,
  { host, ...options }: Omit<ReadRunOptions, 'namedLabels'> & { host?: string | undefined },
  diagnostics: Diagnostic[],
): Run | null {
  diagnostics.push(...problems);
  if (problems.length > 0) return null;
  if (name !== null) return dataset.runs.find(({ id }) => id === name) ?? null;
  const [only] = inputs.length === 1 && !options.set ? inputs : [];
  const [stored, another] = dataset.runs.filter(({ table }) => table.file === only?.file && HUB_FILE.test(table.file));
  if (stored && !another) return stored;
  const figures = [...hub.studies.values(), ...hub.synced]
    .flatMap((study) => study.figures)
    .filter(({ data }) => data === dataset.name);
  const read = readRun(dataset, inputs, { ...options, namedLabels: labelsNamedIn(figures) }, diagnostics);
  const run =
    read && attempt(diagnostics, () => onlyRunIn(withDescription(read, hub.root, diagnostics), dataset, diagnostics));
  return run && host !== undefined ? { ...run, meta: { ...run.meta, host } } : run;
}
