import { statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../base/collections.ts';
import { type Diagnostic, isError, Problem } from '../../base/diagnostics.ts';
import { compareNaturally } from '../../base/text.ts';
import { type Cell, type Imported, indexOfColumn, mergeImported } from '../../importers/imported.ts';
import { Loader } from '../../load/cache.ts';
import { type ListedRun, runsInFile } from '../../load/run-files.ts';
import { parseYaml } from '../../load/yaml.ts';
import { RUN_FACTS, runColumnsOf } from '../../model/run-columns.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import { describedDataset, impliedPublished } from './dataset-yaml.ts';
import { commitRunId, freeRunId } from './names.ts';
import { appendedTable, newTable, type RunTable } from './run-table.ts';
import { refuseOutside, type StoredDataset } from './stored-dataset.ts';
import { readTextFile, type Write } from './text-file.ts';
import { withValue } from './yaml-edit.ts';

const STEM = 'history';
const DEFAULT_BY = 'run';
/** A history goes on in a new file after about this much, so that adding a run stays quick and git's diffs small. */
const FULL = { bytes: 1_000_000, rows: 20_000 };

export interface NewRun {
  id: string;
  imported: Imported;
}

export interface HistoryPlan {
  writes: Write[];
  /** The tables that gain runs, and the YAML if it changes. */
  tables: string[];
  described: string[];
  warnings: Diagnostic[];
}

/** Every run that a dataset has, in files of many runs too. Throws if one of those cannot be read. */
export function listedRuns({ root, name, spec, runs }: StoredDataset): ListedRun[] {
  const loader = new Loader(root);
  const reading = { loader, name, spec, labels: [], isPartial: true };
  const listed = [...runs].flatMap(([stem, files]) => runsInFile(reading, stem, files).runs);
  const errors = loader.diagnostics.filter(isError);
  if (errors.length > 0) throw new Problem(...errors);
  return listed;
}

/** The runs of a table that names them itself: in the column of `runs.by`, or else by several commits. Otherwise null. */
export function runsNamedIn(imported: Imported, spec: DatasetSpec): NewRun[] | null {
  if (!spec.runs) return null;
  const by = indexOfColumn(imported.header, spec.runs.by);
  const { commit } = runColumnsOf(spec);
  const naming = by < 0 && commit ? indexOfColumn(imported.header, commit) : by;
  if (naming < 0) return null;
  const groups = groupBy(imported.rows, (row) => String(row[naming] ?? ''));
  if (by < 0 && (groups.size < 2 || groups.has(''))) return null;
  const taken = new Set<string>();
  return [...groups].map(([name, rows]) => {
    const short = by < 0 ? commitRunId({ commit: name }) : undefined;
    const id = short === undefined || taken.has(short) ? name : short;
    taken.add(id);
    return { id, imported: { ...imported, rows } };
  });
}

/** A run's rows with its name in each, and what is known of it in the first. */
function labelled({ id, imported }: NewRun, spec: DatasetSpec, by: string): Imported {
  const names = runColumnsOf(spec);
  const own = [by, ...Object.values(names).flatMap((name) => name ?? [])];
  const isAbsent = (name: string): boolean => indexOfColumn(imported.header, name) < 0;
  const facts = RUN_FACTS.flatMap((fact) => {
    const [name, text] = [names[fact], fact === 'recipe' ? undefined : imported.meta[fact]];
    return name && text && name !== by && isAbsent(name) ? { name, text } : [];
  });
  const naming: Cell[] = isAbsent(by) ? [id] : [];
  return {
    ...imported,
    header: [...naming.map(() => by), ...imported.header, ...facts.map(({ name }) => name)],
    rows: imported.rows.map((row, at) => [...naming, ...row, ...facts.map(({ text }) => (at === 0 ? text : null))]),
    parameters: imported.parameters.filter((name) => indexOfColumn(own, name) < 0),
    // A setting that differs between runs tells no scenarios apart.
    settings: [],
    meta: {},
  };
}

function inBatches(parts: Imported[]): Imported[] {
  let rows = 0;
  const batches = groupBy(parts, (part) => {
    rows += part.rows.length;
    return Math.floor((rows - part.rows.length) / FULL.rows);
  });
  return [...batches.values()].map(mergeImported);
}

/** The newest of the history's own files, unless it is full. */
function openFile({ root, runs }: StoredDataset, listed: ListedRun[]): string | undefined {
  const stems = listed.flatMap(({ id, stem }) => (id !== stem && /^history(?:-\d+)?$/.test(stem) ? stem : []));
  const file = runs.get(stems.sort(compareNaturally).at(-1) ?? '')?.table;
  return file !== undefined && statSync(join(root, file)).size < FULL.bytes ? file : undefined;
}

/** What to write to add runs to a dataset's files of many runs. `into` is a file that must take them. */
export function planHistory(dataset: StoredDataset, listed: ListedRun[], added: NewRun[], into?: string): HistoryPlan {
  const { root, name, source } = dataset;
  const by = dataset.spec.runs?.by ?? DEFAULT_BY;
  const spec = { ...dataset.spec, runs: dataset.spec.runs ?? { by } };
  const stems = [...dataset.runs.keys()];
  const open = into ?? openFile(dataset, listed);
  const described: RunTable[] = [];
  const writes = inBatches(added.map((run) => labelled(run, spec, by))).map((batch, index): Write => {
    const earlier = index === 0 && open !== undefined ? readTextFile(root, open) : null;
    if (!earlier) stems.push(freeRunId(STEM, stems));
    const file = earlier?.file ?? `data/${name}/${stems.at(-1)}.csv`;
    refuseOutside(root, file);
    const table = earlier ? appendedTable(batch, earlier, spec) : newTable(batch, file, spec);
    described.push({ ...table, imported: { ...table.imported, rows: [] } });
    return [earlier ?? { file, bytes: new Uint8Array() }, table.text];
  });

  const warnings: Diagnostic[] = [];
  const yaml = readTextFile(root, source.file);
  const pinned = impliedPublished(dataset);
  let text = yaml.text;
  if (!dataset.spec.runs) {
    if (dataset.spec.published === undefined) text = withValue(text, ['published'], pinned ?? 'latest');
    text = withValue(text, ['runs'], new Map([['by', by]]));
  }
  const last = described.at(-1);
  const imported = mergeImported(described.map((one) => one.imported));
  if (last) text = describedDataset(text, dataset, { ...last, imported }, null, warnings);
  parseYaml(text, yaml.file);
  const changed: Write[] = text === yaml.text ? [] : [[yaml, text]];
  return {
    // Without its YAML, a table of many runs would be read as one.
    writes: [...changed, ...writes],
    tables: writes.map(([{ file }]) => file),
    described: changed.map(([{ file }]) => file),
    warnings,
  };
}
