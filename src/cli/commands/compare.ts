import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_WINDOW, RUNS_FOR_HISTORY } from '../../analysis/rerun/history-window.ts';
import { GATES, type Gate } from '../../analysis/rerun/judge-run.ts';
import { blockingErrors } from '../../analysis/rerun/scope.ts';
import { DEFAULT_THRESHOLD, readThreshold, type Threshold } from '../../analysis/rerun/threshold.ts';
import { type Diagnostic, isError, tidyDiagnostics } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { listOf, quote } from '../../base/text.ts';
import { compareRun, type RunComparison } from '../../evaluation/compare-run.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import { loadHub } from '../../load/hub.ts';
import { withListedFiles } from '../../load/synced/files.ts';
import { asksForHistory, evaluateRecent } from '../compare/baseline.ts';
import { candidateDatasets } from '../compare/candidates.ts';
import { type OutputOptions, printComparison } from '../compare/print.ts';
import { runFrom, sourceOf } from '../compare/sources.ts';
import { type FileOptions, filesToRead, parseSet, readingOf, STDIN, withFileOptions } from '../inputs.ts';
import { examples, hubFolder, hubOption } from '../options.ts';
import { progress } from '../terminal.ts';

interface CompareCommand extends OutputOptions, FileOptions {
  hub: string;
  data?: string;
  study?: string;
  against?: string;
  window?: number;
  host?: string;
  threshold: Threshold;
  failOn?: Gate[];
  set?: Map<string, string>;
}

function parseThreshold(typed: string): Threshold {
  const threshold = readThreshold(typed);
  if (!threshold) throw new InvalidArgumentError('Write a percentage such as 5%, or a factor such as 1.5x.');
  return threshold;
}

function parseGates(typed: string, earlier: Gate[] = []): Gate[] {
  if (typed === 'none') return [];
  const gates = typed.split(',').map((word) => {
    const gate = GATES.find((known) => known === word.trim());
    if (!gate) throw new InvalidArgumentError(`Write none, or some of ${GATES.join()}.`);
    return gate;
  });
  return [...earlier, ...gates];
}

function parseWindow(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) >= RUNS_FOR_HISTORY) return Number(typed);
  throw new InvalidArgumentError(`Write a whole number of runs, at least ${RUNS_FOR_HISTORY}.`);
}

/** The one comparison that came about. Where none did, the reason that they share. */
function onlyFitting(attempts: Map<string, RunComparison>): RunComparison {
  const fitting = [...attempts].filter(([, { findings }]) => findings);
  const [first, ...others] = fitting.length > 0 ? fitting : [...attempts];
  const reasonOf = ({ diagnostics }: RunComparison): string => JSON.stringify(diagnostics.filter(isError));
  if (first && fitting.length <= 1 && others.every(([, other]) => reasonOf(other) === reasonOf(first[1])))
    return first[1];
  if (fitting.length > 1) {
    const names = listOf(fitting.map(([name]) => quote(name)));
    throw new UsageError(`The run fits several datasets: ${names}.`, 'Choose one with --data.');
  }
  const failed = [...attempts.values()];
  return { ...(failed[0] as RunComparison), diagnostics: tidyDiagnostics(failed.flatMap((one) => one.diagnostics)) };
}

async function comparisonOf(typed: string[], options: CompareCommand): Promise<RunComparison> {
  const { study, threshold, failOn, set, host, window = DEFAULT_WINDOW } = options;
  const { format, rows, table } = readingOf(options);
  const files = filesToRead(typed);
  if (options.against === STDIN && files.includes(STDIN)) {
    throw new UsageError('Standard input cannot be both runs.', 'Save one of them to a file.');
  }
  progress('Comparing…');
  const root = hubFolder(options.hub);
  const evaluation = asksForHistory(options.against)
    ? await evaluateRecent(root, window, files[0] ?? '')
    : evaluate(await withListedFiles(loadHub(root)));
  const { hub } = evaluation;
  const history = asksForHistory(options.against, hub) ? { window } : null;
  if (!history && options.window !== undefined) {
    throw new UsageError('--window is about a history.', 'Add --against history.');
  }
  const stopped = (diagnostics: Diagnostic[]): RunComparison => ({
    evaluation,
    diagnostics: tidyDiagnostics(diagnostics),
    findings: null,
  });
  const names = candidateDatasets(hub, options.data, study);
  const datasets = names.flatMap((name) => hub.datasets.get(name) ?? []);
  if (datasets.length === 0) {
    const errors = (names.length > 0 ? names : ['']).flatMap((name) => blockingErrors(evaluation, name, study));
    if (errors.length > 0) return stopped(errors);
    throw new UsageError('This hub has no dataset to compare with.', 'Save a first run with "perfhub import".');
  }

  const source = await sourceOf(files, hub, datasets, options.format);
  const baseline =
    options.against === undefined || history ? null : await sourceOf([options.against], hub, datasets, options.format);
  // One file against another measures the same thing, though a tool such as wrk leaves it to their names to say what.
  const namedAfter = source.inputs.length === 1 ? source.inputs[0]?.file : undefined;
  const attempts = new Map<string, RunComparison>();
  for (const dataset of datasets) {
    const diagnostics: Diagnostic[] = [];
    const run = runFrom(source, hub, dataset, { set, format, rows, table, host }, diagnostics);
    const against = baseline
      ? runFrom(baseline, hub, dataset, { set, rows, table, host, namedAfter }, diagnostics)
      : (history ?? dataset.published);
    const settings = { study, threshold, failOn, diagnostics, evaluation };
    if (run && against) attempts.set(dataset.name, compareRun(hub, dataset.name, run, { ...settings, against }));
    else if (diagnostics.some(isError)) attempts.set(dataset.name, stopped(diagnostics));
  }
  if (attempts.size === 0) throw new UsageError('The two runs belong to different datasets.', 'Name two runs of one.');
  return onlyFitting(attempts);
}

export function define(command: Command): void {
  withFileOptions(command)
    .argument('[file|run...]', "a run of the dataset, or tables and tools' output; - or none reads standard input")
    .addOption(hubOption())
    .option('--data <name>', 'the dataset (default: the only one that fits)')
    .option('--study <id>', "only this study's claims and scenarios")
    .option('--against <file|run|history>', 'the baseline for regressions (default: the published run)')
    .option('--window <runs>', `how many earlier runs make the history (default: ${DEFAULT_WINDOW})`, parseWindow)
    .option('--host <label>', 'the machine that measured the files (default: the one that they name)')
    .addOption(
      new Option('--threshold <size>', 'the least change that is a regression')
        .argParser(parseThreshold)
        .default(DEFAULT_THRESHOLD, DEFAULT_THRESHOLD.text),
    )
    .option('--fail-on <list>', `none, or some of ${GATES.join(', ')}, with commas (default: claims)`, parseGates)
    .option('--set <column=value>', 'give every row of the files this value; may be repeated', parseSet)
    .addOption(new Option('--json', 'print the report as JSON, also when it fails').conflicts('markdown'))
    .option('--markdown', 'print Markdown, for a pull request')
    .addHelpText(
      'after',
      examples(
        'perfhub compare results.csv --data sort',
        'go test -bench . -count 10 | perfhub compare --data parser',
        'perfhub compare head.json --against base.json --fail-on claims,regressions --markdown',
        'perfhub compare results.txt --against history --fail-on regressions',
      ),
    )
    .action(async (typed: string[], options: CompareCommand) => {
      if (printComparison(await comparisonOf(typed, options), options)) process.exitCode = 1;
    });
}
