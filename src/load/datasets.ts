import { unique } from '../base/collections.ts';
import { attempt, error, Problem, warning } from '../base/diagnostics.ts';
import { reusable } from '../base/reuse.ts';
import { slugsOf } from '../base/slug.ts';
import { suggest } from '../base/suggest.ts';
import { listOf, quote } from '../base/text.ts';
import { labelsNamedIn } from '../kinds/specs.ts';
import type { Dataset, Run } from '../model/dataset.ts';
import type { FigureSpec } from '../model/page.ts';
import { INDEX_ROUTES } from '../model/routes.ts';
import { mayBeLater, oldestFirst, undatedAmong } from '../model/run-order.ts';
import { type DatasetSpec, datasetSchema } from '../model/schemas/dataset.ts';
import { placeOf, type Source } from '../model/source.ts';
import type { Loader } from './cache.ts';
import { findDataFiles, type RunFiles } from './data-files.ts';
import { type RunReading, runsInFile, twinRuns } from './run-files.ts';
import { readSettings, type Settings } from './settings.ts';
import { missingRunColumns } from './split-runs.ts';

/** Chooses the runs to read, from a list that is oldest first. The published run is read in any case. */
export type RunChoice = (runs: Pick<Run, 'id' | 'meta'>[]) => Set<string>;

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
  // A table of many runs is a history, which grows.
  const wanted = spec.published ?? (spec.runs && 'latest');
  if (wanted === undefined) {
    if (ids.length === 1) return newest;
    if (ids.includes('main')) return 'main';
    const message = `The dataset ${quote(name)} has several runs (${listOf(ids)}), and does not say which one to publish.`;
    throw new Problem(
      error('no-published-run', place, message, `Put "published: ${newest}" or "published: latest" in ${source.file}.`),
    );
  }
  if (ids.includes(wanted)) return wanted;
  if (wanted !== 'latest') {
    const message = `The dataset ${quote(name)} has no run ${quote(wanted)}.`;
    throw new Problem(error('unknown-run', place, message, suggest(wanted, [...ids, 'latest'], 'runs')));
  }
  const fix = `Give each a date, in data/${name}/<run>.yaml, or name the run to publish.`;
  const [undated, later] = [undatedAmong(runs), mayBeLater(runs)].map((some) => listOf(some.map(({ id }) => id)));
  if (undated) {
    const message = `Runs without a date (${undated}) count as older than the rest, so ${quote(newest)} is published.`;
    loader.diagnostics.push(warning('undated-run', place, message, fix));
  }
  if (later) {
    const message = `${quote(newest)} is published as the latest, but neither dates nor names show that it is later than ${later}.`;
    loader.diagnostics.push(warning('doubtful-order', place, message, fix));
  }
  return newest;
}

export interface LoadedData {
  datasets: Map<string, Dataset>;
  unreadDatasets: Set<string>;
}

const sameDataset = reusable<Dataset>();

interface DatasetInput extends Pick<RunReading, 'name' | 'labels' | 'readTable'> {
  route: string;
  runs: Map<string, RunFiles>;
  settings: Settings<DatasetSpec>;
}

/** Null where its published run cannot be told or read. */
export function loadDataset(loader: Loader, input: DatasetInput, wanted?: RunChoice): Dataset | null {
  const { name, route, runs: files, labels, readTable } = input;
  const { data: spec, source, isWhole } = input.settings;
  const reading = { loader, name, spec, labels, readTable, isPartial: wanted !== undefined };
  const listed = [...files].map(([stem, runFiles]) => runsInFile(reading, stem, runFiles));
  const candidates = oldestFirst(listed.flatMap(({ runs }) => runs));
  const header = unique(listed.flatMap((one) => one.header));
  loader.diagnostics.push(
    ...twinRuns(candidates, files),
    ...(header.length > 0 ? missingRunColumns(spec, header, (key) => placeOf(source, 'runs', key)) : []),
  );
  const id = isWhole ? attempt(loader.diagnostics, () => publishedId(loader, name, spec, source, candidates)) : null;
  const chosen = wanted?.(candidates);
  const runs = candidates.flatMap(({ id: own, meta, source, read }) => {
    const table = !chosen || chosen.has(own) || own === id ? read() : null;
    return table ? { id: own, meta, source, table } : [];
  });
  const published = runs.find((run) => run.id === id);
  if (!published) return null;
  // An absent YAML file gets a new, empty source in each load, which must not count as a change.
  const inputs = [route, spec, ...runs.flatMap(({ table, source }) => [table, source.lines.size > 0 && source])];
  return sameDataset(published.table, inputs, () => ({ name, route, spec, source, runs, published }));
}

export function loadDatasets(loader: Loader, figuresOf: Map<string, FigureSpec[]>, wanted?: RunChoice): LoadedData {
  const found = findDataFiles(loader.root, loader.diagnostics);
  const slug = slugsOf([...found.keys()]);
  const loaded: LoadedData = { datasets: new Map(), unreadDatasets: new Set() };

  for (const [name, files] of found) {
    const settings = readSettings(loader, datasetSchema, files.yaml ?? `data/${name}.yaml`, !!files.yaml);
    if (files.runs.size === 0) {
      const message = `This describes a dataset ${quote(name)} that has no data file.`;
      loader.diagnostics.push(
        warning('unused-file', settings.source, message, `Add data/${name}.csv, or rename this file after its data.`),
      );
      continue;
    }
    const labels = labelsNamedIn(figuresOf.get(name) ?? []);
    const route = `${INDEX_ROUTES.data}${slug(name)}/`;
    const dataset = loadDataset(loader, { name, route, runs: files.runs, settings, labels }, wanted);
    if (dataset) loaded.datasets.set(name, dataset);
    else loaded.unreadDatasets.add(name);
  }
  return loaded;
}
