import { readDate } from '../base/dates.ts';
import { attempt, error, Problem, warning } from '../base/diagnostics.ts';
import { reusable } from '../base/reuse.ts';
import { slugsOf } from '../base/slug.ts';
import { suggest } from '../base/suggest.ts';
import { columnKey, compareNaturally, listOf, quote } from '../base/text.ts';
import { type Dataset, type Run, readOptionsOf } from '../model/dataset.ts';
import { type FigureSpec, labelsNamedIn } from '../model/page.ts';
import { INDEX_ROUTES } from '../model/routes.ts';
import { type DatasetSpec, datasetSchema, type RunMeta, runSchema } from '../model/schemas/dataset.ts';
import { placeOf, type Source } from '../model/source.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../tables/limits.ts';
import { readTable } from '../tables/read.ts';
import type { Table } from '../tables/table.ts';
import type { Loader } from './cache.ts';
import { findDataFiles, type RunFiles } from './data-files.ts';
import { readBytes } from './files.ts';
import { readSettings, type Settings } from './settings.ts';

function isoDate(loader: Loader, { data, source }: Settings<RunMeta>): string | undefined {
  if (data.date === undefined) return undefined;
  const date = readDate(data.date);
  if (date && 'iso' in date) return date.iso;
  const message = `The date ${quote(data.date)} ${date ? `could be ${date.ambiguous.join(' or ')}` : 'cannot be read'}.`;
  loader.diagnostics.push(error('invalid-date', placeOf(source, 'date'), message, 'Write it as YYYY-MM-DD.'));
  return undefined;
}

/** When a run was measured: its date, or its name where that is one. */
function timeOf(run: Pick<Run, 'id' | 'meta'>): number {
  const iso = run.meta.date ?? /^\d{4}-\d\d-\d\d/.exec(run.id)?.[0] ?? '';
  // Without a zone, JavaScript would read a time as local.
  return Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso);
}

function oldestFirst<R extends Pick<Run, 'id' | 'meta'>>(runs: R[]): R[] {
  const times = new Map(runs.map((run) => [run, timeOf(run) || Number.MIN_SAFE_INTEGER]));
  return runs.sort((a, b) => (times.get(a) ?? 0) - (times.get(b) ?? 0) || compareNaturally(a.id, b.id));
}

function readRunTable(loader: Loader, files: RunFiles, spec: DatasetSpec, namedLabels: string[]): Table | null {
  const file = files.table ?? files.workbook ?? '';
  const units = [...(spec.columns ?? [])].map(([name, { unit }]) => [name, unit]);
  return loader.read(
    file,
    (diagnostics) => {
      if (!files.table) {
        const fix = 'Save the sheet as "CSV UTF-8", in the same folder.';
        throw new Problem(error('spreadsheet-file', { file, line: 1 }, 'perfhub does not read workbooks.', fix));
      }
      const result = readTable(
        readBytes(loader.root, file, MAX_FILE_BYTES, (size) => fileTooLarge(file, size)),
        {
          file,
          ...readOptionsOf(spec),
          keepRow: (label) => namedLabels.includes(columnKey(label)),
        },
      );
      diagnostics.push(...result.diagnostics);
      return result.table;
    },
    JSON.stringify([spec.decimal, units, namedLabels]),
  );
}

function publishedId(
  loader: Loader,
  name: string,
  spec: DatasetSpec,
  source: Source,
  runs: Pick<Run, 'id' | 'meta'>[],
): string {
  const ids = runs.map(({ id }) => id);
  const newest = ids.at(-1) ?? '';
  const place = placeOf(source, 'published');
  if (spec.published === undefined) {
    if (ids.length === 1) return newest;
    if (ids.includes('main')) return 'main';
    const message = `The dataset ${quote(name)} has several runs (${listOf(ids)}), and does not say which one to publish.`;
    throw new Problem(
      error('no-published-run', place, message, `Put "published: ${newest}" or "published: latest" in ${source.file}.`),
    );
  }
  if (ids.includes(spec.published)) return spec.published;
  if (spec.published !== 'latest') {
    const message = `The dataset ${quote(name)} has no run ${quote(spec.published)}.`;
    throw new Problem(error('unknown-run', place, message, suggest(spec.published, [...ids, 'latest'], 'runs')));
  }
  const undated = runs.filter((run) => Number.isNaN(timeOf(run))).map(({ id }) => id);
  if (undated.length > 0 && undated.length < ids.length) {
    const message = `Runs without a date (${listOf(undated)}) count as older than the rest, so ${quote(newest)} is published.`;
    loader.diagnostics.push(warning('undated-run', place, message, `Give each a date, in data/${name}/<run>.yaml.`));
  }
  return newest;
}

export interface LoadedData {
  datasets: Map<string, Dataset>;
  unreadDatasets: Set<string>;
}

const sameDataset = reusable<Dataset>();

export function loadDatasets(loader: Loader, figuresOf: Map<string, FigureSpec[]>): LoadedData {
  const found = findDataFiles(loader.root, loader.diagnostics);
  const slug = slugsOf([...found.keys()]);
  const loaded: LoadedData = { datasets: new Map(), unreadDatasets: new Set() };

  for (const [name, files] of found) {
    const {
      data: spec,
      source,
      isWhole,
    } = readSettings(loader, datasetSchema, files.yaml ?? `data/${name}.yaml`, !!files.yaml);
    if (files.runs.size === 0) {
      const message = `This describes a dataset ${quote(name)} that has no data file.`;
      loader.diagnostics.push(
        warning('unused-file', source, message, `Add data/${name}.csv, or rename this file after its data.`),
      );
      continue;
    }
    const labels = labelsNamedIn(figuresOf.get(name) ?? []);
    const candidates = oldestFirst(
      [...files.runs].map(([id, runFiles]) => {
        const settings = readSettings(loader, runSchema, runFiles.yaml ?? `data/${name}/${id}.yaml`, !!runFiles.yaml);
        const meta = { ...settings.data, date: isoDate(loader, settings) };
        return { id, meta, source: settings.source, table: readRunTable(loader, runFiles, spec, labels) };
      }),
    );
    const runs = candidates.filter((run): run is typeof run & Run => run.table !== null);
    const id = isWhole ? attempt(loader.diagnostics, () => publishedId(loader, name, spec, source, candidates)) : null;
    const published = runs.find((run) => run.id === id);
    if (!published) {
      loaded.unreadDatasets.add(name);
      continue;
    }
    const route = `${INDEX_ROUTES.data}${slug(name)}/`;
    // An absent YAML file gets a new, empty source in each load, which must not count as a change.
    const inputs = [route, spec, ...runs.flatMap(({ table, source }) => [table, source.lines.size > 0 && source])];
    loaded.datasets.set(
      name,
      sameDataset(published.table, inputs, () => ({ name, route, spec, source, runs, published })),
    );
  }
  return loaded;
}
