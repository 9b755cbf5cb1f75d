import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, resolve } from 'node:path';
import { isLike } from '../../analysis/figures/where.ts';
import { readTogether } from '../../analysis/rerun/read-run.ts';
import { unique } from '../../base/collections.ts';
import { attempt, error, type Place, Problem } from '../../base/diagnostics.ts';
import { slugOf } from '../../base/slug.ts';
import { suggest } from '../../base/suggest.ts';
import { quote } from '../../base/text.ts';
import { readAnyResults } from '../../importers/as-table.ts';
import { formatNamed, loadReaders } from '../../importers/detect.ts';
import { type Imported, isPlainTable } from '../../importers/imported.ts';
import { labelsNamedIn } from '../../kinds/specs.ts';
import { type Dataset, declaredColumn, importOptionsOf, type Run } from '../../model/dataset.ts';
import type { FigureSpec } from '../../model/page.ts';
import { INDEX_ROUTES } from '../../model/routes.ts';
import { type DatasetSpec, datasetSchema, runSchema } from '../../model/schemas/dataset.ts';
import { fileTooLarge, MAX_FILE_BYTES } from '../../tables/limits.ts';
import type { Loader } from '../cache.ts';
import type { RunFiles } from '../data-files.ts';
import { loadDataset } from '../datasets.ts';
import { readBytes } from '../files.ts';
import { isWithin, nearestWith } from '../paths.ts';
import { keysIn, readSettings, type Settings } from '../settings.ts';
import { validate } from '../validate.ts';
import { parseYaml } from '../yaml.ts';
import type { DataProps } from './declarations.ts';

/** One file is a dataset and its only run, so its YAML may hold the keys of both. */
const schema = datasetSchema.extend(runSchema.shape);

const stemOf = (file: string): string => file.replace(/(?<=[^/])\.[^./]+$/, '');

/** A path that was typed in a Markdown file, from the hub's root. Throws a Problem unless it may be read. */
function pathFromFile(root: string, typed: string, place: Place): string {
  const path = typed.replaceAll('\\', '/');
  const file = posix.join(posix.dirname(place.file), path).replace(/\/$/, '');
  const whole = resolve(root, file);
  if (isAbsolute(path) || !existsSync(whole)) {
    const folder = resolve(whole, '..');
    const near =
      !isAbsolute(path) && statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
    const fix = `Give its path from ${posix.basename(place.file)}.${near.length > 0 ? ` ${suggest(posix.basename(path), near, 'files there')}` : ''}`;
    throw new Problem(error('unknown-dataset', place, `There is no file ${quote(typed)}.`, fix));
  }
  // A pull request must not be able to put any file of the machine into a README or a log.
  const repository = nearestWith(resolve(root, place.file, '..'), '.git');
  if (repository && !isWithin(realpathSync(repository), realpathSync(whole))) {
    const message = `${quote(typed)} leads out of the repository.`;
    throw new Problem(error('outside-hub', place, message, 'Copy the file into the repository.'));
  }
  return file;
}

const isPattern = (path: string): boolean => posix.basename(path).includes('*');

/** The same for data, whose file name may be a pattern such as `*.csv`. */
export const dataPath = (root: string, typed: string, place: Place): string =>
  isPattern(typed)
    ? posix.join(pathFromFile(root, posix.dirname(typed), place), posix.basename(typed))
    : pathFromFile(root, typed, place);

/** The YAML file that has the same name as a data file or a folder. */
function yamlBeside(root: string, stem: string, place: Place): string | undefined {
  const found = [`${stem}.yaml`, `${stem}.yml`].find((file) => existsSync(join(root, file)));
  return found && pathFromFile(root, posix.relative(posix.dirname(`/${place.file}`), `/${found}`), place) && found;
}

function settingsOf(loader: Loader, stem: string, { dataset, place }: DataProps): Settings<DatasetSpec & Run['meta']> {
  if (dataset?.trimStart().startsWith('{')) {
    const { value, source } = parseYaml(dataset, place.file, place.line);
    const { data, dropped } = validate(schema, value, keysIn(source), loader.diagnostics);
    if (!data) throw new Problem();
    return { data, source, isWhole: dropped.length === 0 };
  }
  const file = dataset === undefined ? yamlBeside(loader.root, stem, place) : pathFromFile(loader.root, dataset, place);
  return readSettings(loader, schema, file ?? `${stem}.yaml`, file !== undefined);
}

/** The data files of a folder. Links are not followed. */
function filesIn(root: string, folder: string, pattern: string, place: Place): string[] {
  const files = readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^\.|\.(?:ya?ml|md)$/i.test(entry.name) && isLike(entry.name, pattern))
    .map(({ name }) => posix.join(folder, name))
    .sort();
  if (files.length > 0) return files;
  const message = `There are no data files like ${quote(posix.join(folder, pattern))}.`;
  throw new Problem(error('unknown-dataset', place, message, 'Correct the path.'));
}

export const startsWithDate = (name: string): boolean => /^\d{4}-\d\d-\d\d/.test(name);

/** Each file is a run. */
function runsOf(root: string, files: string[], place: Place): Map<string, RunFiles> {
  const runs = new Map<string, RunFiles>();
  for (const table of files) {
    const stem = posix.basename(stemOf(table));
    const twin = runs.get(stem)?.table;
    if (twin) {
      const message = `${table} and ${twin} stand for the same run.`;
      throw new Problem(error('duplicate-name', place, message, 'Rename or remove one of them.'));
    }
    runs.set(stem, { table, yaml: yamlBeside(root, stemOf(table), place) });
  }
  return runs;
}

/** What `perfhub import` would write into the YAML files. What they say already stands. */
function withToolFacts(dataset: Dataset, tools: Map<string, Imported>): Dataset {
  const { spec } = dataset;
  const columns = new Map(spec.columns);
  for (const [name, facts] of [...tools.values()].flatMap((tool) => [...tool.columns])) {
    const declared = declaredColumn({ columns }, name);
    columns.set([...columns].find(([, other]) => other === declared)?.[0] ?? name, { ...facts, ...declared });
  }
  const runs = dataset.runs.map((run) => ({
    ...run,
    meta: { ...tools.get(run.table.file)?.meta, ...defined(run.meta) },
  }));
  // A plain table's parameters are a guess that the dataset makes better.
  const ofTools = [...tools.values()].filter((tool) => !isPlainTable(tool));
  const named = ofTools.flatMap((tool) => tool.parameters);
  const { loss, reading } = tools.get(dataset.published.table.file) ?? {};
  return {
    ...dataset,
    spec: {
      loss,
      failed: reading?.failed,
      ...spec,
      columns,
      parameters: ofTools.length > 0 ? unique([...(spec.parameters ?? []), ...named]) : spec.parameters,
    },
    runs,
    published: runs[dataset.runs.indexOf(dataset.published)] ?? dataset.published,
  };
}

const defined = <Keys extends object>(keys: Keys): Keys =>
  Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)) as Keys;

/** Data that is read where it lies: one file, the files of one run, or a folder of runs. Null after an error, which the loader has. */
export async function loadInPlace(
  loader: Loader,
  { name, path, props, figures }: { name: string; path: string; props: DataProps; figures: FigureSpec[] },
): Promise<Dataset | null> {
  const { root, diagnostics } = loader;
  const { format, table, place } = props;
  const areTogether = isPattern(path);
  const isFolder = !areTogether && statSync(join(root, path)).isDirectory();
  const stem = areTogether ? posix.dirname(path) : isFolder ? path : stemOf(path);
  const found = attempt(diagnostics, () => {
    if (format !== undefined) formatNamed(format, place);
    const files = areTogether || isFolder ? filesIn(root, stem, isFolder ? '*' : posix.basename(path), place) : [path];
    const [first = path] = files;
    return {
      inputs: files.map((file) => ({
        file,
        bytes: readBytes(root, file, MAX_FILE_BYTES, (size) => fileTooLarge(file, size)),
      })),
      runs: isFolder ? runsOf(root, files, place) : new Map([[posix.basename(stem), { table: first }]]),
      settings: settingsOf(loader, stem, props),
    };
  });
  if (!found) return null;
  for (const { bytes } of found.inputs) await loadReaders(bytes, format);

  const tools = new Map<string, Imported>();
  const spec = { ...found.settings.data };
  if (found.runs.size > 1 && spec.published === undefined && !spec.runs) {
    // Files named otherwise may as well be the parts of one run, such as one for each system.
    if (![...found.runs.keys()].every(startsWithDate)) {
      const message = `The files in ${quote(path)} could be several runs, or the parts of one.`;
      const fix = `For one run, end the path with /*. For several, say which to show: dataset="{ published: latest }".`;
      diagnostics.push(error('no-published-run', place, message, fix));
      return null;
    }
    spec.published = 'latest';
  }
  const dataset = loadDataset(loader, {
    name,
    route: `${INDEX_ROUTES.data}${slugOf(name)}/`,
    runs: found.runs,
    settings: { ...found.settings, data: spec },
    labels: labelsNamedIn(figures),
    readTable(bytes, given) {
      const options = { ...importOptionsOf(spec), ...given, format, table, isFirstRun: true };
      const result = areTogether ? readTogether(found.inputs, options) : readAnyResults(bytes, options);
      if (result.imported && result.table) tools.set(result.table.file, result.imported);
      return result;
    },
  });
  if (!dataset) return null;
  if (spec.host !== undefined) for (const run of dataset.runs) run.meta.host ??= spec.host;
  return tools.size > 0 ? withToolFacts(dataset, tools) : dataset;
}
