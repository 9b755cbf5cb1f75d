import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../base/collections.ts';
import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { Failure } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';
import { DETAILS, type Detail, detailDataset, type Imported } from '../../importers/imported.ts';
import type { ListedRun } from '../../load/run-files.ts';
import { parseYaml } from '../../load/yaml.ts';
import { dateOfRun } from '../../model/run-order.ts';
import { isReadOnly } from '../../site/build/permissions.ts';
import { describedDataset, impliedPublished } from './dataset-yaml.ts';
import { listedRuns, planHistory } from './history-files.ts';
import { withHubLock } from './lock.ts';
import { checkedName, commitRunId, freeRunId, refuseCaseClash, today } from './names.ts';
import { appendedTable, newTable } from './run-table.ts';
import { describedRun } from './run-yaml.ts';
import { refuseOutside, type StoredDataset, storedDataset } from './stored-dataset.ts';
import { readTextFile, type TextFile, type Write, writeTextFile } from './text-file.ts';
import { withValue } from './yaml-edit.ts';

export interface SaveOptions {
  /** The dataset's name. */
  data: string;
  /** Default: in a history its commit; else the day of the results, else today. */
  run?: string | undefined;
  /** What to do if the run exists: `rename` takes the next free id. Default: refuse. */
  ifExists?: 'append' | 'replace' | 'rename' | undefined;
  /** Whether it is one of a run a commit, so that it is named after its commit and a new dataset is a history. */
  isOfCommit?: boolean;
  /** How `perfhub run` measured it, as one of the run's notes. */
  method?: string;
}

export interface SavedRun {
  run: string;
  /** The run's table, from the hub's root. */
  file: string;
  action: 'created' | 'recorded' | 'appended' | 'replaced';
  /** In the whole run. */
  rowCount: number;
  /** The YAML files that changed. */
  described: string[];
  /** The run that was published by default, and is now named in the dataset's YAML so that it stays so. */
  pinned: string | undefined;
  /** The run that pages show, or `latest`. */
  published: string | undefined;
  warnings: Diagnostic[];
  /** The same run in the datasets that hold its histograms and its intervals. */
  details: { detail: Detail; data: string; file: string }[];
}

/** A file is replaced by renaming another over it, which its own permissions would not stop. */
function refuseReadOnly(root: string, file: string): void {
  if (!isReadOnly(join(root, file))) return;
  throw new Failure(`${file} is read-only, so nothing was written.`, 'Make it writable, and try again.');
}

/** The id that a run will have. Throws if it will not do. */
export function runIdFor(dataset: StoredDataset, wanted: string, ifExists: SaveOptions['ifExists']): string {
  const { root, name, spec, runs } = dataset;
  const ids = unique([...runs.keys(), ...(spec.runs ? listedRuns(dataset).map(({ id }) => id) : [])]);
  const id = checkedName(wanted, 'run');
  if (ifExists === 'rename') return freeRunId(id, ids);
  refuseCaseClash(id, ids, 'run');
  const table = runs.get(id)?.table;
  if (table && ifExists !== undefined) refuseReadOnly(root, table);
  if (ifExists !== undefined || !ids.includes(id)) return id;
  throw new Failure(
    `The dataset ${quote(name)} has a run ${quote(id)} already.`,
    `Add to it with --append, overwrite it with --replace, or name a new run: --run ${freeRunId(id, ids)}.`,
  );
}

interface Plan {
  saved: SavedRun;
  writes: Write[];
}

/** Saves the run among the others in the dataset's history files. */
function planInHistory(dataset: StoredDataset, listed: ListedRun[], given: Imported, run: string): Plan {
  const earlier = listed.find(({ id }) => id === run);
  const into = earlier && dataset.runs.get(earlier.stem)?.table;
  const meta = earlier ? {} : { ...given.meta, date: given.meta.date ?? new Date().toISOString().replace(/\.\d+/, '') };
  const { writes, tables, described, warnings } = planHistory(
    dataset,
    listed,
    [{ id: run, imported: { ...given, meta } }],
    into,
  );
  for (const [written] of writes) refuseReadOnly(dataset.root, written.file);
  const rowCount = given.rows.length + (earlier?.read()?.rowCount ?? 0);
  const action = earlier ? 'appended' : 'recorded';
  const { published } = dataset.spec;
  return {
    writes,
    saved: {
      run,
      file: tables[0] ?? '',
      action,
      rowCount,
      described,
      pinned: undefined,
      published,
      warnings,
      details: [],
    },
  };
}

function plan(root: string, imported: Imported, options: SaveOptions): Plan {
  const dataset = storedDataset(root, options.data);
  const { name, spec, runs } = dataset;
  const day = /^\d{4}-\d\d-\d\d/.exec(imported.meta.date ?? '')?.[0];
  const isHistory = spec.runs !== undefined || (options.isOfCommit === true && runs.size === 0);
  const byCommit = isHistory || options.isOfCommit ? commitRunId(imported.meta) : undefined;
  // A commit that is measured again is a new run, as is the second run of a day in a history.
  const isAnother = options.run === undefined && (isHistory || byCommit !== undefined);
  const run = runIdFor(
    dataset,
    options.run ?? byCommit ?? day ?? today(),
    options.ifExists ?? (isAnother ? 'rename' : undefined),
  );
  const listed = isHistory ? listedRuns(dataset) : [];
  const shared = listed.find(({ id, stem }) => (id === run) !== (stem === run));
  if (shared && (options.ifExists !== 'append' || shared.id !== run)) {
    const message = `${quote(run)} cannot be overwritten, since ${runs.get(shared.stem)?.table} holds other runs too.`;
    throw new Failure(message, "Delete the run's rows from that file, or name a new run with --run.");
  }
  // How `perfhub run` measured takes a YAML file to say.
  if (shared || (isHistory && !runs.has(run) && options.method === undefined))
    return planInHistory(dataset, listed, imported, run);
  const stored = runs.get(run);
  const action = !stored?.table ? 'created' : options.ifExists === 'append' ? 'appended' : 'replaced';
  const file = stored?.table ?? `data/${name}/${run}.csv`;
  refuseOutside(root, file);
  const earlier = action === 'appended' ? readTextFile(root, file) : null;
  const table = earlier ? appendedTable(imported, earlier, spec) : newTable(imported, file, spec);

  const warnings: Diagnostic[] = [];
  const pinned = stored ? undefined : impliedPublished(dataset);
  const datasetYaml = readTextFile(root, dataset.source.file);
  const pinnedText = pinned === undefined ? datasetYaml.text : withValue(datasetYaml.text, ['published'], pinned);
  const stem = `data/${name}/${run}`;
  const runYaml = readTextFile(
    root,
    stored?.yaml ?? `${stem}${existsSync(join(root, `${stem}.yml`)) ? '.yml' : '.yaml'}`,
  );
  // Nothing else would say where a run with no date stands among the others.
  const isDated = dateOfRun({ id: run, meta: { date: imported.meta.date, notes: [] } }) !== null;
  const meta = {
    ...imported.meta,
    method: options.method,
    saved: action === 'created' && !isDated ? new Date().toISOString() : undefined,
  };
  const edits: [TextFile, string][] = [
    [runYaml, describedRun(root, runYaml, meta, action === 'replaced', warnings)],
    [datasetYaml, describedDataset(pinnedText, dataset, table, action === 'replaced' ? run : null, warnings)],
  ];
  const changed = edits.filter(([{ text }, edited]) => edited !== text);
  // Throws, before anything is written, if an edit has left a file unreadable.
  for (const [yaml, text] of changed) parseYaml(text, yaml.file);

  // In this order, the hub publishes the same run wherever the writing is cut short.
  const writes: Write[] = [[earlier ?? { file, bytes: new Uint8Array() }, table.text], ...changed];
  if (pinned !== undefined) writes.unshift([datasetYaml, pinnedText]);
  for (const [written] of writes) refuseReadOnly(root, written.file);
  const published = spec.published ?? impliedPublished(dataset) ?? (runs.size === 0 ? run : undefined);
  const described = changed.map(([yaml]) => yaml.file);
  return {
    saved: { run, file, action, rowCount: table.table.rowCount, described, pinned, published, warnings, details: [] },
    writes,
  };
}

/** A run's histograms and intervals are stored under the same id, in datasets of their own. */
function planWithDetails(root: string, imported: Imported, options: SaveOptions): Plan {
  const { saved, writes } = plan(root, imported, options);
  for (const detail of DETAILS) {
    const rows = imported.details?.get(detail);
    if (!rows && (saved.action === 'created' || saved.action === 'recorded')) continue;
    const { name: data, spec, runs, source } = storedDataset(root, detailDataset(options.data, detail));
    const isOurs = runs.size === 0 || spec.detail === detail;
    if (rows && isOurs) {
      const ifExists = saved.action === 'appended' ? 'append' : saved.action === 'replaced' ? 'replace' : undefined;
      const part = plan(root, { ...rows, meta: imported.meta }, { ...options, data, run: saved.run, ifExists });
      writes.push(...part.writes);
      saved.details.push({ detail, data, file: part.saved.file });
    } else if (rows) {
      const message = `The run's ${detail} would go into the dataset ${quote(data)}, which holds something else, and is left out.`;
      saved.warnings.push(warning('import-left-out', source, message, `If it belongs there, add "detail: ${detail}".`));
    } else if (isOurs && runs.has(saved.run)) {
      const message = `The new results have no ${detail}, so the run ${quote(saved.run)} of ${quote(data)} still shows only the earlier ones.`;
      saved.warnings.push(warning('import-kept-facts', source, message, 'Remove that run, or measure as before.'));
    }
  }
  return { saved, writes };
}

/**
 * Writes results as a run of a dataset in the folder `root`, which may be empty, and records what is known of them.
 * Throws a Failure, or a Problem whose files are named from `root`, with nothing written.
 */
export async function saveRun(root: string, imported: Imported, options: SaveOptions): Promise<SavedRun> {
  const { saved } = await withHubLock(
    root,
    () => planWithDetails(root, imported, options),
    ({ writes }) => {
      for (const [file, text] of writes) writeTextFile(root, file, text);
    },
  );
  return saved;
}
