import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { groupBy } from '../base/collections.ts';
import { error } from '../base/diagnostics.ts';
import type { Hub } from '../model/hub.ts';
import { hubSchema } from '../model/schemas/hub.ts';
import { type HubCache, Loader, type SourceStore } from './cache.ts';
import { loadDatasets, type RunChoice } from './datasets.ts';
import { listFiles } from './files.ts';
import { listManuals } from './manuals.ts';
import { isPageFile, loadPages } from './pages.ts';
import { readSettings } from './settings.ts';
import { readSnippets } from './snippets.ts';

const CONFIG_FILES = ['content/hub.yaml', 'content/hub.yml'] as const;

/** Reads the hub in a folder. It runs none of the hub's code, and its problems are in the result, never thrown. */
export function loadHub(folder: string, cache?: HubCache, runs?: RunChoice, store?: SourceStore): Hub {
  const root = resolve(folder);
  const loader = new Loader(root, cache, store);
  const { diagnostics } = loader;
  const exists = statSync(root, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const content = exists ? listFiles(root, 'content', diagnostics) : [];

  const configFile = CONFIG_FILES.find((file) => content.includes(file));
  const config = readSettings(loader, hubSchema, configFile ?? CONFIG_FILES[0], configFile !== undefined);
  const sources = [...content, ...listManuals(loader, config)];
  const pages = loadPages(loader, sources.filter(isPageFile));
  const studies = pages.filter((page) => page.kind === 'study');
  const figures = groupBy(
    studies.flatMap((study) => study.figures),
    (figure) => figure.data,
  );
  const data = exists
    ? loadDatasets(loader, figures, runs)
    : { datasets: new Map(), unreadDatasets: new Set<string>() };

  if (content.length === 0 && data.datasets.size === 0 && diagnostics.length === 0) {
    const fix = 'Run `perfhub init` to start one, or name its folder with --hub.';
    diagnostics.push(error('no-hub', { file: 'content', line: 1 }, 'There is no hub here: no pages and no data.', fix));
  }
  const hub = {
    root,
    config: config.data,
    configSource: config.source,
    ...data,
    pages,
    synced: [],
    studies: new Map(studies.map((study) => [study.id, study])),
    guides: new Map(pages.filter((page) => page.kind === 'guide').map((guide) => [guide.id, guide])),
    files: new Set([
      ...sources.filter((file) => !isPageFile(file)),
      ...(exists ? listFiles(root, 'public', diagnostics) : []),
    ]),
    diagnostics,
  };
  return { ...hub, snippets: readSnippets(hub) };
}

/** The folders that a hub is read from, by their names. */
export const sourceFolders = (root: string): string[] => [
  'content',
  'data',
  'public',
  ...hubSettings(root).hub.config.manuals,
];

/** A hub's settings alone, as a hub with nothing in it. `isHub` is false for a folder that merely has a `data/`. */
export function hubSettings(root: string): { hub: Hub; isHub: boolean } {
  const loader = new Loader(root);
  const file = CONFIG_FILES.find((name) => existsSync(join(root, name)));
  const { data: config, source: configSource } = readSettings(loader, hubSchema, file ?? CONFIG_FILES[0], !!file);
  const hub: Hub = {
    root,
    config,
    configSource,
    datasets: new Map(),
    unreadDatasets: new Set(),
    pages: [],
    synced: [],
    studies: new Map(),
    guides: new Map(),
    files: new Set(),
    snippets: new Map(),
    diagnostics: loader.diagnostics,
  };
  return { hub, isHub: file !== undefined || existsSync(join(root, 'content/studies')) };
}
