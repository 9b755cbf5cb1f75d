import type { DatasetView } from '../../analysis/data/dataset-view.ts';
import { remember } from '../../base/collections.ts';
import { parseBundle, type RowsBundle } from '../../evaluation/bundle.ts';
import { type OpenStudy, openBundle, openDataset, type ReadFile } from '../../evaluation/open-bundle.ts';

/** A history has a file for each run, and a browser refuses a thousand requests at once. */
const MAX_REQUESTS = 24;

async function fetched(url: URL): Promise<Response> {
  // These files keep their names from build to build, so a cached one may be stale.
  const response = await fetch(url, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}.`);
  return response;
}

/** Reads the hub's files, given the address of one that lies at `route`. */
function readerBeside(url: URL, route: string): ReadFile {
  const root = new URL(route.replace(/[^/]+/g, '..'), url);
  return async (file) => {
    const response = await fetched(new URL(file.split('/').map(encodeURIComponent).join('/'), root));
    return new Uint8Array(await response.arrayBuffer());
  };
}

async function load(url: URL): Promise<OpenStudy> {
  const bundle = parseBundle(await (await fetched(url)).text());
  const read = readerBeside(url, bundle.study.route);
  const lanes: Promise<unknown>[] = [];
  return openBundle(bundle, (route) => {
    const file = Promise.resolve(lanes.length < MAX_REQUESTS || lanes.shift()).then(() => read(route));
    lanes.push(file);
    return file;
  });
}

/** A dataset's published run. `url` is the address of its `rowsFile`. */
export async function loadRows(url: URL): Promise<{ data: DatasetView; scenarios: RowsBundle['scenarios'] }> {
  const { dataset, scenarios } = parseBundle<RowsBundle>(await (await fetched(url)).text());
  return { data: await openDataset(dataset, readerBeside(url, dataset.route)), scenarios };
}

const loaded = new Map<string, Promise<OpenStudy>>();

/** A study's figures and claims, worked out here from its published files. `url` is the address of its `bundleFile`. */
export const loadStudy = (url: string): Promise<OpenStudy> =>
  remember(loaded, url, () =>
    load(new URL(url, location.href)).catch((thrown: unknown) => {
      loaded.delete(url);
      throw thrown;
    }),
  );
