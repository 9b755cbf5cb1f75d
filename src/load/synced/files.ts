import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { groupBy, remember, unique } from '../../base/collections.ts';
import { attempt, type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import type { Hub } from '../../model/hub.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import type { SyncedFile } from '../../model/synced.ts';
import { Loader } from '../cache.ts';
import { readTextBytes } from '../files.ts';
import { hubSettings } from '../hub.ts';
import { isFile } from '../paths.ts';
import { readSnippets } from '../snippets.ts';
import { dataPath, loadInPlace } from './data.ts';
import { type DataProps, READING_PROPS } from './declarations.ts';
import { readSyncedPage } from './page.ts';

export const README = 'README.md';

// A byte order mark is part of the text, since it is written back.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A Markdown file's text, which gives the same bytes again. Throws a Problem where it would not. */
export function readMarkdown(root: string, file: string): string {
  const bytes = readTextBytes(root, file);
  try {
    if (!bytes.includes(0)) return utf8.decode(bytes);
  } catch {
    // Reported below.
  }
  throw new Problem(error('binary-file', { file, line: 1 }, 'This file is not text in UTF-8.', 'Save it as UTF-8.'));
}

/** The files under `sync` in hub.yaml, else the README if it has a marker. */
export function listedFiles(
  { root, config, configSource }: Pick<Hub, 'root' | 'config' | 'configSource'>,
  diagnostics: Diagnostic[],
): string[] {
  const readme = join(root, README);
  if (!config.sync) return isFile(readme) && /<!--\s*\/?perfhub/.test(readFileSync(readme, 'latin1')) ? [README] : [];
  const files = config.sync.flatMap((typed, index) => {
    const file = posix.normalize(typed.replaceAll('\\', '/'));
    if (/\.(?:md|markdown)$/i.test(file) && existsSync(join(root, file))) return file;
    const message = `There is no Markdown file ${quote(typed)}.`;
    const fix = "Give its path from the hub's folder, as in README.md or ../README.md.";
    diagnostics.push(error('unreadable-file', placeOf(configSource, 'sync', index), message, fix));
    return [];
  });
  return unique(files);
}

export interface ReadFile {
  page: SyncedFile;
  data: Map<string, DataProps>;
}

export const readSyncedFiles = (root: string, files: string[], diagnostics: Diagnostic[]): ReadFile[] =>
  files.flatMap(
    (file) => attempt(diagnostics, () => readSyncedPage(file, readMarkdown(root, file), diagnostics)) ?? [],
  );

/** A file's figures, by their data. One of them may say how it is read, for them all. */
function dataOf({ root, diagnostics }: Loader, { page, data }: ReadFile): [string, DataProps, FigureSpec[]][] {
  const byPath = groupBy(page.figures, (figure) =>
    attempt(diagnostics, () => dataPath(root, figure.data, figure.source)),
  );
  return [...byPath].flatMap(([path, figures]) => {
    const all = figures.flatMap(({ id }) => data.get(id) ?? []);
    const given = READING_PROPS.flatMap((prop) => {
      const [first, ...others] = all.filter((props) => props[prop] !== undefined);
      for (const { place } of others.filter((props) => props[prop] !== first?.[prop])) {
        const message = `Line ${first?.place.line} gives the same data another ${quote(prop)}.`;
        diagnostics.push(error('duplicate-name', place, message, 'Keep one: it serves every figure on that data.'));
      }
      return first ?? [];
    });
    if (path !== null) return [[path, Object.assign({}, all[0], ...given.toReversed()), figures]];
    page.figures = page.figures.filter((figure) => !figures.includes(figure));
    if (page.unreadFigures !== 'all') page.unreadFigures.push(...figures.map(({ id }) => id));
    return [];
  });
}

/** The hub with these files, and with the data that they declare figures on. */
export async function withSyncedFiles(hub: Hub, files: ReadFile[], problems: Diagnostic[]): Promise<Hub> {
  const loader = new Loader(hub.root);
  const wanted = new Map<string, Parameters<typeof loadInPlace>[1]>();
  for (const file of files) {
    for (const [path, props, figures] of dataOf(loader, file)) {
      // Files share a dataset unless one of them says how to read it.
      const isOwn = READING_PROPS.some((prop) => props[prop] !== undefined);
      const isTaken = hub.datasets.has(path) || [...wanted.values()].some(({ name }) => name === path);
      const name = isTaken ? `${path} in ${file.page.file}` : path;
      const shared = remember(wanted, isOwn ? `${path}\n${file.page.file}` : path, () => ({
        name,
        path,
        props,
        figures: [],
      }));
      shared.figures.push(...figures);
      for (const figure of figures) figure.data = shared.name;
    }
  }

  const own = { ...hub, datasets: new Map(), unreadDatasets: new Set(hub.unreadDatasets) };
  for (const data of wanted.values()) {
    const dataset = await loadInPlace(loader, data);
    if (dataset) own.datasets.set(data.name, dataset);
    else own.unreadDatasets.add(data.name);
  }
  const snippets = [...readSnippets(own)].map(([text, snippet]) => [text, { ...snippet, isOutside: true }] as const);
  return {
    ...own,
    synced: files.map(({ page }) => page),
    datasets: new Map([...hub.datasets, ...own.datasets]),
    snippets: new Map([...snippets, ...hub.snippets]),
    diagnostics: [...hub.diagnostics, ...problems, ...loader.diagnostics],
  };
}

/** A folder that is no hub may have anything in data/. This keeps what `import` saves there, unless a region reads it. */
function withImportedData(bare: Hub, loaded: Hub, files: ReadFile[]): Hub {
  const inPlace = files.flatMap(({ page }) =>
    page.figures.map(({ data }) => posix.join(posix.dirname(page.file), data)),
  );
  const isOf = (name: string, path: string): boolean => `${path.replace(/\.ya?ml$/, '')}/`.startsWith(`data/${name}/`);
  const kept = [...loaded.datasets].filter(
    ([name, { published }]) => isOf(name, published.table.file) && !inPlace.some((path) => isOf(name, path)),
  );
  const diagnostics = loaded.diagnostics.filter(({ file }) => kept.some(([name]) => isOf(name, file)));
  return { ...bare, datasets: new Map(kept), diagnostics: [...bare.diagnostics, ...diagnostics] };
}

/** The hub with the files that it lists, whose claims are then judged with its own. */
export async function withListedFiles(hub: Hub): Promise<Hub> {
  const problems: Diagnostic[] = [];
  const files = readSyncedFiles(hub.root, listedFiles(hub, problems), problems);
  const hasRegions = problems.length > 0 || files.some(({ page }) => page.regions.length > 0);
  if (!hasRegions) return hub;
  const bare = hubSettings(hub.root);
  const isHub = bare.isHub || hub.pages.length > 0;
  return withSyncedFiles(isHub ? hub : withImportedData(bare.hub, hub, files), files, problems);
}
