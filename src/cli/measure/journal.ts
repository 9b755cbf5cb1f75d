import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { printable } from '../../base/diagnostics.ts';
import { type Imported, mergeImported } from '../../importers/imported.ts';
import { isReadOnly } from '../../site/build/permissions.ts';
import { writeCsv, writeRows } from '../../tables/write.ts';
import { shellWord } from '../../wording/study.ts';
import { freeRunId } from '../store/names.ts';
import type { StoredDataset } from '../store/stored-dataset.ts';
import { printAside, shownPath } from '../terminal.ts';

// Outside data/, so that no page shows half a run, and `dev` does not wake up beside the benchmark.
const FOLDER = '.perfhub-unfinished';

const runsIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => /^(.+)\.csv$/.exec(name)?.[1] ?? []).sort();

function importCommand({ root, name, runs }: StoredDataset, path: string, run: string): string {
  const hub = shownPath(root) === '.' ? [] : ['--hub', shownPath(root)];
  const words = [
    'perfhub',
    'import',
    shownPath(path),
    ...hub,
    '--data',
    name,
    '--run',
    freeRunId(run, [...runs.keys()]),
  ];
  return printable(words.map(shellWord).join(' '));
}

/** Says how to save the rows that killed runs of a dataset have left. */
export function printUnfinished(dataset: StoredDataset): void {
  const folder = join(dataset.root, FOLDER, dataset.name);
  for (const run of runsIn(folder)) {
    const path = join(folder, `${run}.csv`);
    printAside(`An earlier run has not finished. What it measured is in ${shownPath(path)}.`);
    printAside(`  To keep that, run this and then delete the file: ${importCommand(dataset, path, run)}`);
  }
}

/** A run's rows so far, as a table that `import` reads. It is on disk after each measurement, in case of a kill. */
export class Journal {
  readonly #dataset: StoredDataset;
  readonly #run: string;
  #path: string | null = null;
  #header = '';

  constructor(dataset: StoredDataset, run: string) {
    this.#dataset = dataset;
    this.#run = run;
  }

  /** Returns false if it cannot: the columns have changed, or the benchmark has cleaned the folder. */
  append({ header, rows }: Imported): boolean {
    if (this.#path === null || !existsSync(this.#path) || writeCsv(header, []) !== this.#header) return false;
    appendFileSync(this.#path, writeRows(rows, ','));
    return true;
  }

  /** Replaces the table with all the results so far. */
  write(results: Imported[]): void {
    const path = this.#path ?? this.#start();
    const { header, rows } = mergeImported(results);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.tmp`, writeCsv(header, rows));
    renameSync(`${path}.tmp`, path);
    this.#header = writeCsv(header, []);
  }

  /** Says where the rows are, when the hub would not take them. */
  printRescue(): void {
    if (this.#path === null) return;
    printAside(`The run could not be saved. Its rows are in ${shownPath(this.#path)}, for \`perfhub import\`.`);
  }

  /** Call once the run is saved. */
  remove(): void {
    if (this.#path === null) return;
    rmSync(this.#path, { force: true });
    try {
      for (const folder of [dirname(this.#path), dirname(dirname(this.#path))]) rmdirSync(folder);
    } catch {
      // It holds the rows of other runs.
    }
  }

  #start(): string {
    const { root, name } = this.#dataset;
    const own = join(root, FOLDER);
    const isClosed = [root, own, join(own, name)].some(isReadOnly);
    const folder = join(isClosed ? mkdtempSync(join(tmpdir(), 'perfhub-')) : own, name);
    this.#path = join(folder, `${freeRunId(this.#run, runsIn(folder))}.csv`);
    printAside(`Until the run is saved, its rows are kept in ${shownPath(this.#path)}.`);
    return this.#path;
  }
}
