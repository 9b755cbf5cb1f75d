import { type Command, InvalidArgumentError, Option } from 'commander';
import { readDate } from '../../base/dates.ts';
import { type Diagnostic, error, isError, Problem, printable } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { countOf, listOf } from '../../base/text.ts';
import { DEFAULT_KEY, type Imported, indexOfColumn, isPlainTable, mergeImported } from '../../importers/imported.ts';
import { importSeveral } from '../../importers/several.ts';
import { tableFromRows } from '../../tables/from-rows.ts';
import { giveUp } from '../checked.ts';
import { type FileOptions, filesToRead, parseSet, readInputs, readingOf, withFileOptions } from '../inputs.ts';
import { examples, hubFolder, hubOption } from '../options.ts';
import { printProblems } from '../problems.ts';
import { runsNamedIn } from '../store/history-files.ts';
import { dataJsIn, importRuns, runsOfSuite } from '../store/import-history.ts';
import { checkedName } from '../store/names.ts';
import { printSaved } from '../store/print-saved.ts';
import { saveRun } from '../store/save-run.ts';
import { importOptions, type StoredDataset, storedDataset } from '../store/stored-dataset.ts';
import { print, progress } from '../terminal.ts';

interface ImportOptions extends FileOptions {
  hub: string;
  data: string;
  run?: string;
  set?: Map<string, string>;
  host?: string;
  suite?: string;
  commit?: string;
  date?: string;
  subject?: string;
  url?: string;
  append?: boolean;
  replace?: boolean;
}

const SAMPLE_ROWS = 1000;
const FACTS = ['host', 'commit', 'date', 'subject', 'url'] as const;

function parseDate(typed: string): string {
  const date = readDate(typed);
  if (date && 'iso' in date) return date.iso;
  throw new InvalidArgumentError('Write it as 2026-08-04, or 2026-08-04T10:15:00Z.');
}

/** The results with what the flags say of their run. */
function withFacts(imported: Imported, options: ImportOptions): Imported {
  const facts = FACTS.flatMap((fact) => (options[fact] ? [[fact, printable(options[fact])]] : []));
  return { ...imported, meta: { ...imported.meta, ...Object.fromEntries(facts) } };
}

/** Imports runs that come with their own names, and so must not be given one. */
function importMany(dataset: StoredDataset, runs: Imported[], options: ImportOptions): Promise<void> {
  const stray = (['run', 'append', 'replace', 'commit', 'date', 'subject', 'url'] as const).find(
    (name) => options[name],
  );
  if (stray) throw new UsageError(`--${stray} is about one run, and this file names its runs itself.`, 'Leave it out.');
  return importRuns(
    dataset,
    runs.map((run) => withFacts(run, options)),
  );
}

function summaryOf({ format, header, rows, parameters, key = DEFAULT_KEY }: Imported): string {
  const naming = [key, ...parameters].map((name) => indexOfColumn(header, name));
  const scenarios = new Set(rows.map((row) => JSON.stringify(naming.map((at) => row[at]))));
  const by = parameters.length > 0 ? `, by ${listOf(parameters)}` : '';
  // Which of a plain table's columns make a scenario is for its figures to say.
  const ofScenarios = isPlainTable({ format }) ? '' : ` of ${countOf(scenarios.size, 'scenario')}${by}`;
  return `${format}, ${countOf(rows.length, 'row')}${ofScenarios}`;
}

/** Any two lines of text read as a table, so a failed tool's log could otherwise replace a run. */
function withoutNumbers(imported: Imported, file: string, set: ImportOptions['set']): Diagnostic[] {
  if (!isPlainTable(imported)) return [];
  const { header, rows } = imported;
  const cells = rows.slice(0, SAMPLE_ROWS).map((row) => row.map((cell) => String(cell ?? '')));
  const { table } = tableFromRows(header, cells, { file, decimal: '.' });
  const given = [...(set?.keys() ?? [])];
  const own = table?.columns.filter(({ name }) => indexOfColumn(given, name) < 0);
  if (!own || own.some(({ kind }) => kind === 'number' || kind === 'empty')) return [];
  const message = "This is no tool's output that perfhub reads, and as a table it has no column of numbers.";
  const fix = `See whether the benchmark failed. If it is a table all the same, add --format ${imported.format}.`;
  return [error('import-no-results', { file, line: 1 }, message, fix)];
}

async function importInto(root: string, files: string[], options: ImportOptions): Promise<void> {
  const { data, run, set, format, suite } = options;
  const dataset = storedDataset(root, data);
  const inputs = await readInputs(files, format);
  const history = options.rows === undefined ? await dataJsIn(inputs) : null;
  if (history && set) throw new UsageError('--set does not apply to a history.', 'Leave it out.');
  if (history) return importMany(dataset, runsOfSuite(history, suite, dataset), options);
  if (suite !== undefined) throw new UsageError("--suite is about github-action-benchmark's data.js.", 'Leave it out.');
  const { parts, diagnostics } = importSeveral(inputs, {
    ...importOptions(dataset),
    ...readingOf(options),
    set,
    isFirstRun: dataset.runs.size === 0 && dataset.spec.parameters === undefined,
  });
  if (format === undefined) diagnostics.push(...[...parts].flatMap(([file, part]) => withoutNumbers(part, file, set)));
  if (diagnostics.some(isError)) return giveUp(diagnostics, '.');
  printProblems(diagnostics, '.');
  for (const [file, part] of parts) print(printable(`Read ${file}: ${summaryOf(part)}.`));
  const dropped = new Set([...parts.values()].flatMap((part) => part.dropped ?? []));
  if (dropped.size > 0) print(`Not kept: ${[...dropped].join('; ')}.`);

  const merged = mergeImported([...parts.values()]);
  if (runsNamedIn(merged, dataset.spec)) return importMany(dataset, [merged], options);
  const imported = withFacts(merged, options);
  const ifExists = options.append ? 'append' : options.replace ? 'replace' : undefined;
  progress('Writing…');
  printSaved(
    root,
    await saveRun(root, imported, { data, run, ifExists, isOfCommit: options.commit !== undefined }),
    imported.rows.length,
  );
}

async function importFiles(typed: string[], options: ImportOptions): Promise<void> {
  const root = hubFolder(options.hub);
  if (options.run !== undefined) checkedName(options.run, 'run');
  try {
    await importInto(root, filesToRead(typed), options);
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    giveUp(thrown.diagnostics, root);
  }
}

export function define(command: Command): void {
  withFileOptions(command)
    .argument('[file...]', "a tool's output, a table, or a folder of them; - or none reads standard input")
    .addOption(hubOption())
    .requiredOption('--data <name>', 'the dataset to write to, new or not')
    .option('--run <id>', "the run's name (default: its commit in a history, else the day in the file, else today)")
    .option('--set <column=value>', 'give every row this value; may be repeated', parseSet)
    .option('--host <label>', "the machine's name to record (default: the one in the file)")
    .option('--commit <id>', 'the commit that was measured; a new dataset is then a history')
    .option('--subject <text>', "the first line of that commit's message")
    .option('--url <address>', "that commit's address")
    .option('--date <date>', 'when it was measured (default: the date in the file)', parseDate)
    .option('--suite <name>', "the suite to take from github-action-benchmark's data.js")
    .addOption(new Option('--append', 'add the rows to the run, if it exists').conflicts('replace'))
    .option('--replace', 'overwrite the run, if it exists')
    .addHelpText(
      'after',
      examples(
        'perfhub import results.json --data sort',
        'perfhub import clickhouse.json duckdb.json --data sql --rows "result[query][round]"',
        'perfhub import data.js --data parser --suite "Go Benchmark"',
        'go test -bench . -count 10 | perfhub import --data parser --run v1.2',
        'perfhub import wrk.txt --data http --run tuned --set scenario_id=home --set workers=4 --append',
      ),
    )
    .action(importFiles);
}
