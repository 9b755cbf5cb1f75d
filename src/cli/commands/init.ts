import { statSync } from 'node:fs';
import { dirname, extname, join, parse, relative, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { isError, Problem, printable } from '../../base/diagnostics.ts';
import { Failure, UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';
import type { Direction } from '../../base/units.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import { loadHub } from '../../load/hub.ts';
import { giveUp } from '../checked.ts';
import { actionWorkflow, parseAction } from '../init/action-workflow.ts';
import { type DraftedHistory, draftHistory } from '../init/from-history.ts';
import { draftFrom } from '../init/from-results.ts';
import { CONFIG_FILE, type HubFiles, placeHubFiles, starterFiles } from '../init/hub-files.ts';
import { isTaken, type NewFile, writeNewFiles } from '../init/new-files.ts';
import { commandsToTry, ignoreAdvice } from '../init/next-steps.ts';
import { plainName } from '../init/plain-name.ts';
import { withFirstRegion } from '../init/readme.ts';
import { regionDataOf } from '../init/region-data.ts';
import { pagesWorkflow, type Workflow } from '../init/workflow.ts';
import { type FileOptions, filesToRead, readInputs, readingOf, STDIN, withFileOptions } from '../inputs.ts';
import { examples, pathFrom } from '../options.ts';
import { printProblems, tally } from '../problems.ts';
import { dataJsIn } from '../store/import-history.ts';
import { checkedName } from '../store/names.ts';
import { storedDataset } from '../store/stored-dataset.ts';
import { applyChanges } from '../sync/changes.ts';
import { print, progress, shownPath } from '../terminal.ts';

interface InitOptions extends FileOptions {
  hub?: string;
  from?: string[];
  data?: string;
  better?: Direction;
  decimal?: '.' | ',';
  suite?: string;
  githubPages?: boolean;
  githubAction?: string;
  readme?: boolean;
}

const hasConfig = (root: string): boolean =>
  ['content/hub.yaml', 'content/hub.yml'].some((file) => isTaken(join(root, file)));

function rootOf(dir: string | undefined, options: InitOptions): string {
  const root = pathFrom(dir ?? options.hub ?? '.');
  if (options.hub !== undefined && pathFrom(options.hub) !== root)
    throw new UsageError('The folder is named twice, in two ways.', 'Give either DIR or --hub.');
  if (statSync(root, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`${shownPath(root)} is a file, not a folder.`, 'To make a hub from it, give it to --from.');
  const stray = (['data', 'format', 'rows', 'sheet', 'table', 'decimal', 'better', 'readme', 'suite'] as const).find(
    (name) => options[name] !== undefined,
  );
  if (stray && options.from === undefined)
    throw new UsageError(`--${stray} is about a file of results.`, 'Add --from FILE.');
  return root;
}

/** A file's or a folder's own name, or else that of the folder which holds several files. */
const nameOf = ([first = '', ...others]: string[]): string | null =>
  first === STDIN ? null : plainName(parse(others.length > 0 ? dirname(pathFrom(first)) : pathFrom(first)).name);

function refuseTaken(root: string, data: string): void {
  if (!isTaken(root) || storedDataset(root, data).runs.size === 0) return;
  const fix = 'Choose another name with --data, or add a run to it with "perfhub import".';
  throw new Failure(`The hub has a dataset ${quote(data)} already.`, fix);
}

function filesOfHistory(root: string, { files, datasets, report, warnings }: DraftedHistory): NewFile[] {
  for (const data of datasets) refuseTaken(root, data);
  printProblems(warnings, '.');
  print(`${report.map(printable).join('\n')}\n`);
  if (hasConfig(root)) files.delete(CONFIG_FILE);
  return placeHubFiles(root, files);
}

async function filesFrom(root: string, from: string[], options: InitOptions): Promise<NewFile[]> {
  const { data: named, format, decimal, better } = options;
  const inputs = await readInputs(filesToRead(from), format);
  const history = options.rows === undefined ? await dataJsIn(inputs) : null;
  if (history) return filesOfHistory(root, await draftHistory(history, inputs[0]?.file ?? '', options));
  const path = pathFrom(from[0] ?? '');
  // A table that lies in data/ is a dataset already, and stays where it is.
  const own = /^(.+)\.(?:csv|tsv|jsonl|ndjson)$/i.exec(relative(join(root, 'data'), path))?.[1];
  const inPlace = own !== undefined && from.length === 1 && !own.includes(sep) ? own : undefined;
  const data = checkedName(named ?? inPlace ?? nameOf(from) ?? 'results', 'dataset');
  progress('Reading…');
  const { files, report, warnings } = await draftFrom({ ...readingOf(options), inputs, data, decimal, better });
  const staysInPlace = files.delete(relative(root, path).replaceAll(sep, '/'));
  if (!staysInPlace) refuseTaken(root, data);
  printProblems(warnings, '.');
  print(`${report.map(printable).join('\n')}\n`);
  const config: HubFiles = new Map(hasConfig(root) ? [] : [[CONFIG_FILE, starterFiles().get(CONFIG_FILE) ?? '']]);
  return placeHubFiles(root, new Map([...config, ...files]));
}

/** The datasets of a folder that keep many runs in a file. */
const historiesIn = (root: string): string[] =>
  isTaken(join(root, 'data'))
    ? [...loadHub(root).datasets.values()].filter(({ spec }) => spec.runs).map(({ name }) => name)
    : [];

async function hubFiles(root: string, options: InitOptions): Promise<NewFile[]> {
  if (options.from !== undefined) return filesFrom(root, options.from, options);
  // A gate needs no pages, so whoever has a history has no use for the starter.
  if (options.githubAction && historiesIn(root).length > 0) return [];
  if (!hasConfig(root) && !isTaken(join(root, 'content/studies'))) return placeHubFiles(root, starterFiles());
  if (options.githubPages || options.githubAction) return [];
  throw new Failure(
    `There is a hub in ${shownPath(root) === '.' ? 'this folder' : shownPath(root)} already, so nothing was written.`,
    'Name another folder, or add a study to this hub with --from FILE.',
  );
}

/** In `init --from results.csv perf`, the last word is the hub's folder and not a second file. */
function withFolder(dir: string | undefined, options: InitOptions): [string | undefined, InitOptions] {
  const { from = [], hub } = options;
  const last = from.at(-1) ?? '';
  if ((dir ?? hub) !== undefined || from.length < 2 || last === STDIN) return [dir, options];
  const isDirectory = (typed = ''): boolean | undefined =>
    statSync(pathFrom(typed), { throwIfNoEntry: false })?.isDirectory();
  // After a folder of results may come another, which must not have a hub written into it.
  const holdsResults = isDirectory(from[0]) && isDirectory(last) && !hasConfig(pathFrom(last));
  const isFolder = !holdsResults && (isDirectory(last) ?? extname(last) === '');
  return isFolder ? [last, { ...options, from: from.slice(0, -1) }] : [dir, options];
}

/** Adds a chart, a table and a sentence to a README. It writes no hub. */
async function initReadme(root: string, options: InitOptions): Promise<void> {
  const { from = [], decimal, better } = options;
  const { path, files, remark } = regionDataOf(from);
  const { rows, ...reading } = readingOf(options);
  const data = 'results';
  progress('Reading…');
  const inputs = await readInputs(files, reading.format);
  const drafted = await draftFrom({ ...reading, rows, inputs, data, decimal, better });
  if (drafted.needsFileNames) {
    const fix = 'Add a column that says what each file measured, or leave out --readme: a hub keeps the names.';
    throw new Failure(
      "These files hold the same scenarios, and a README does not tell them apart by the files' names.",
      fix,
    );
  }
  try {
    const changes = await withFirstRegion(root, drafted, { path, data, reading });
    printProblems(
      drafted.warnings.filter(({ code }) => !changes.diagnostics.some((found) => found.code === code)),
      '.',
    );
    if (remark) print(printable(remark));
    printProblems(changes.diagnostics, root);
    applyChanges(changes);
    for (const written of changes.writes.keys()) print(`Wrote ${shownPath(written)}`);
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    return giveUp(thrown.diagnostics, root);
  }
  print('After each new run, "perfhub sync" brings it up to date. In CI, run "perfhub sync --check".');
}

function workflowFor(
  root: string,
  files: NewFile[],
  { githubAction, githubPages = false, from }: InitOptions,
): Workflow | null {
  if (githubAction === undefined) return githubPages ? pagesWorkflow(root) : null;
  // Each new study is named after its dataset. The starter's is an example, and not what the repository measures.
  const added = files.filter(({ path }) => dirname(path) === join(root, 'content/studies'));
  const datasets = from === undefined ? historiesIn(root) : added.map(({ path }) => parse(path).name);
  return actionWorkflow(root, githubAction, datasets.length > 0 ? datasets : ['benchmarks'], githubPages);
}

async function init(dir: string | undefined, options: InitOptions): Promise<void> {
  const root = rootOf(dir, options);
  if (options.readme) return initReadme(root, options);
  let files: NewFile[];
  try {
    files = await hubFiles(root, options);
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    return giveUp(thrown.diagnostics, '.');
  }
  const workflow = workflowFor(root, files, options);
  const written = writeNewFiles([...files, ...(workflow ? [workflow.file] : [])]);
  const list = (title: string, lines: string[]): void => print([title, ...lines.map((line) => `  ${line}`)].join('\n'));
  list(
    'Wrote:',
    written.map(({ path }) => shownPath(path)),
  );

  // The folder may have held a content/ or a data/ of its own, which now count as the hub's.
  const { diagnostics } = evaluate(loadHub(root));
  printProblems(diagnostics, root);
  if (diagnostics.length > 0) print(`The hub has ${tally(diagnostics)}.`);
  if (diagnostics.some(isError)) process.exitCode = 1;

  const commands: [string, string][] = [
    ['dev', 'see it, and every edit, in a browser'],
    ['check', 'test every claim against the data'],
  ];
  if (options.from === undefined && files.length > 0)
    commands.push(['run --study codec-levels', 'measure it on this machine']);
  const advice = [...(files.length > 0 ? ignoreAdvice(root) : []), ...(workflow?.steps ?? [])];
  list('\nNext:', [...commandsToTry(root, commands), ...advice]);
}

export function define(command: Command): void {
  command
    .argument('[dir]', "the hub's folder, which is made if need be (default: here)")
    .option('--hub <dir>', 'the same as [dir]')
    .option(
      '--from <file...>',
      "make the study from the tables or tools' output of one run, or their folder; - reads standard input",
    )
    .option('--data <name>', "the name of its dataset and study (default: the file's)");
  withFileOptions(command)
    .addOption(
      new Option('--better <way>', 'which way is better, where the name of the main measure does not say').choices([
        'lower',
        'higher',
      ]),
    )
    .addOption(
      new Option('--decimal <mark>', 'its decimal mark, where numbers can be read both ways').choices(['.', ',']),
    )
    .addOption(
      new Option('--readme', 'with --from: add a chart, a table and a claim to README.md, and write no hub').conflicts([
        'githubPages',
        'githubAction',
        'data',
      ]),
    )
    .option('--suite <name>', "only this suite of github-action-benchmark's data.js")
    .option(
      '--github-action <owner/repo@ref>',
      "add a workflow that gates and records with perfhub's action, from there",
      parseAction,
    )
    .option('--github-pages', 'add a workflow that publishes the hub on GitHub Pages')
    .addHelpText(
      'after',
      examples(
        'perfhub init perf',
        'perfhub init perf --from results.csv --github-pages',
        'perfhub init --readme --from results.csv',
      ),
    )
    .action((dir: string | undefined, options: InitOptions) => init(...withFolder(dir, options)));
}
