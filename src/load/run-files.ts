import { readDate } from '../base/dates.ts';
import { attempt, type Diagnostic, error, Problem } from '../base/diagnostics.ts';
import { columnKey, quote } from '../base/text.ts';
import { declaredUnitOf, type Run, readOptionsOf } from '../model/dataset.ts';
import { type DatasetSpec, type RunMeta, runSchema } from '../model/schemas/dataset.ts';
import { placeOf, type Source } from '../model/source.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../tables/limits.ts';
import { type Excerpt, groupLines } from '../tables/line-groups.ts';
import { readTable } from '../tables/read.ts';
import type { ReadOptions, Table } from '../tables/table.ts';
import type { Loader } from './cache.ts';
import type { RunFiles } from './data-files.ts';
import { readBytes } from './files.ts';
import { readSettings, type Settings } from './settings.ts';
import { splitRuns, type TableRun } from './split-runs.ts';

/** A run whose place in the history is known, and whose rows may not have been read yet. */
export interface ListedRun extends Pick<Run, 'id' | 'meta'> {
  source: Source;
  /** Its file's name, which orders runs of one date. */
  stem: string;
  /** Null after an error. */
  read(): Table | null;
}

export interface RunReading {
  loader: Loader;
  name: string;
  spec: DatasetSpec;
  /** The labels that figures name, so that a row called "total" stays. */
  labels: string[];
  /** Whether most runs will stay unread. */
  isPartial: boolean;
  /** Reads more than plain tables. */
  readTable?: typeof readTable | undefined;
}

/** A file's column names, and its runs. */
interface Listing {
  header: string[];
  runs: (Omit<TableRun, 'table'> & Pick<ListedRun, 'read'>)[];
}

function isoDate(loader: Loader, { data, source }: Settings<RunMeta>): string | undefined {
  if (data.date === undefined) return undefined;
  const date = readDate(data.date);
  if (date && 'iso' in date) return date.iso;
  const message = `The date ${quote(data.date)} ${date ? `could be ${date.ambiguous.join(' or ')}` : 'cannot be read'}.`;
  loader.diagnostics.push(error('invalid-date', placeOf(source, 'date'), message, 'Write it as YYYY-MM-DD.'));
  return undefined;
}

const bytesOf = ({ loader }: RunReading, file: string): Uint8Array =>
  readBytes(loader.root, file, MAX_FILE_BYTES, (size) => fileTooLarge(file, size));

const optionsFor = ({ spec, labels }: RunReading, file: string): ReadOptions => ({
  file,
  ...readOptionsOf(spec),
  keepRow: (label) => labels.includes(columnKey(label)),
});

const headerOf = ({ columns }: Table): string[] => columns.map(({ name }) => name);

function readWhole(reading: RunReading, stem: string, files: RunFiles): Listing | null {
  const { loader, spec, labels } = reading;
  const file = files.table ?? files.workbook ?? '';
  const units = [...(spec.columns ?? [])].map(([name]) => [name, declaredUnitOf(spec, name)]);
  const settings = JSON.stringify([
    spec.decimal,
    spec.fillDown,
    [...(spec.roundColumns ?? [])],
    spec.unpivot,
    units,
    labels,
    spec.runs && [spec.runs, spec.key, spec.parameters],
  ]);
  return loader.read(
    file,
    (diagnostics) => {
      if (!files.table) {
        const fix = 'Save the sheet as "CSV UTF-8", or move the file out of data/ and read it with `perfhub import`.';
        throw new Problem(error('spreadsheet-file', { file, line: 1 }, 'A run cannot be stored as a workbook.', fix));
      }
      const bytes = bytesOf(reading, file);
      loader.store?.noteTable(file, bytes, settings);
      const { table, ...result } = (reading.readTable ?? readTable)(bytes, optionsFor(reading, file));
      diagnostics.push(...result.diagnostics);
      if (!table) return null;
      const runs = splitRuns(table, spec, diagnostics) ?? [{ id: stem, facts: {}, table }];
      return { header: headerOf(table), runs: runs.map(({ table, ...run }) => ({ ...run, read: () => table })) };
    },
    settings,
  );
}

/** Lists a file's runs by their first lines. At the least doubt, the whole file has the last word. */
function skim(reading: RunReading, stem: string, files: RunFiles, by: string): Listing | null {
  const file = files.table ?? '';
  const readExcerpt = ({ bytes, lineOf }: Excerpt): { header: string[]; runs: TableRun[] } | null => {
    const { table, diagnostics } = readTable(bytes, optionsFor(reading, file));
    if (!table || table.columns.some(({ kind, problems }) => kind === 'number' && problems.length > 0)) return null;
    const placed = { ...table, lineOf: (row: number) => lineOf(table.lineOf(row)) };
    const runs = attempt(diagnostics, () => splitRuns(placed, reading.spec, diagnostics));
    return runs && diagnostics.length === 0 ? { header: headerOf(table), runs } : null;
  };
  const lines = /\.csv$/i.test(file) ? attempt([], () => groupLines(bytesOf(reading, file), by)) : null;
  const index = lines && readExcerpt(lines.firstLines);
  const datedness = new Set(index?.runs.map(({ facts }) => facts.date === undefined));
  if (!lines || index?.runs.length !== lines.groups.length || datedness.size > 1) return null;

  let whole: Listing | null | undefined;
  const fromWhole = (id: string): Table | null => {
    whole = whole === undefined ? readWhole(reading, stem, files) : whole;
    return whole?.runs.find((run) => run.id === id)?.read() ?? null;
  };
  const runs = index.runs.map(({ id, facts }, at) => {
    const excerpt = lines.groups[at] as () => Excerpt;
    return { id, facts, read: () => readExcerpt(excerpt())?.runs[0]?.table ?? fromWhole(id) };
  });
  return { header: index.header, runs };
}

/** The runs in one table, with what its YAML says of them all. `header` is empty where the table is yet to be read. */
export function runsInFile(
  reading: RunReading,
  stem: string,
  files: RunFiles,
): { header: string[]; runs: ListedRun[] } {
  const { loader, name, spec, isPartial } = reading;
  const settings = readSettings(loader, runSchema, files.yaml ?? `data/${name}/${stem}.yaml`, !!files.yaml);
  const meta = { ...settings.data, date: isoDate(loader, settings) };
  const oneRun = (read: ListedRun['read']): Listing => ({ header: [], runs: [{ id: stem, facts: {}, read }] });
  const { header, runs } = spec.runs
    ? ((isPartial ? skim(reading, stem, files, spec.runs.by) : null) ??
      readWhole(reading, stem, files) ??
      oneRun(() => null))
    : oneRun(() => readWhole(reading, stem, files)?.runs[0]?.read() ?? null);
  // A file that runs from new to old does so within a day too.
  const isNewestFirst = (runs[0]?.facts.date ?? '') > (runs.at(-1)?.facts.date ?? '~');
  return {
    header,
    runs: (isNewestFirst ? runs.toReversed() : runs).map(({ id, facts, read }) => ({
      id,
      meta: { ...meta, ...facts },
      source: settings.source,
      stem,
      read,
    })),
  };
}

/** Reports each run that stands in two files. */
export function twinRuns(runs: ListedRun[], files: Map<string, RunFiles>): Diagnostic[] {
  const seen = new Map<string, string>();
  return runs.flatMap(({ id, stem }) => {
    const [file, twin] = [files.get(stem)?.table ?? '', seen.get(id)];
    seen.set(id, file);
    if (twin === undefined) return [];
    const message = `The run ${quote(id)} is both here and in ${twin}.`;
    return error('duplicate-name', { file, line: 1 }, message, 'Keep all its rows in one file, or rename one.');
  });
}
