import { constants } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { Problem, printable, tidyDiagnostics } from '../../base/diagnostics.ts';
import { countOf, quote } from '../../base/text.ts';
import { loadHub } from '../../load/hub.ts';
import { shellWord } from '../../wording/study.ts';
import { rowsOption } from '../inputs.ts';
import { Journal, printUnfinished } from '../measure/journal.ts';
import { judgeSaved } from '../measure/judge-saved.ts';
import { keep, type Session } from '../measure/keep.ts';
import { circumstances } from '../measure/machine.ts';
import { measure } from '../measure/measure.ts';
import { filledIn } from '../measure/placeholders.ts';
import { type Plan, planStudy } from '../measure/plan.ts';
import { schedule } from '../measure/schedule.ts';
import { withWatchdog } from '../measure/watchdog.ts';
import { examples, hubFolder, hubOption } from '../options.ts';
import { printProblems } from '../problems.ts';
import { today } from '../store/names.ts';
import { runIdFor } from '../store/save-run.ts';
import { print, printAside } from '../terminal.ts';

interface RunOptions {
  hub: string;
  study: string;
  run?: string;
  rounds?: number;
  seed: number;
  host?: string;
  append?: boolean;
  replace?: boolean;
  dryRun?: boolean;
  rows?: string;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

const wholeNumber =
  (least: number, most: number) =>
  (typed: string): number => {
    if (/^\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

/** Settled before anything runs, so that a name which will not do costs no measurements. */
function targetOf({ dataset }: Plan, { run, append, replace }: RunOptions): Session['target'] {
  const { spec, runs } = dataset;
  const awaited = runs.size === 0 && spec.published !== 'latest' ? spec.published : undefined;
  const ifExists = append ? 'append' : replace ? 'replace' : undefined;
  const id = runIdFor(dataset, run ?? awaited ?? today(), ifExists ?? (run === undefined ? 'rename' : undefined));
  // Should another process take the name meanwhile, both runs are kept.
  return { run: id, ifExists: ifExists ?? 'rename' };
}

/** Runs `work` with the signals that would end the process turned into a request to stop. */
async function interruptibly<T>(work: (interruption: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stop = (signal: NodeJS.Signals): void => {
    process.exitCode = 128 + constants.signals[signal];
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

/** Returns the id of the saved run, or null if it was cut short. */
async function measureAndKeep(plan: Plan, session: Session, interruption: AbortSignal): Promise<string | null> {
  const journal = new Journal(plan.dataset, session.target.run);
  const rounds = schedule(plan.jobs, plan.measure.warmup, session.rounds, session.seed);
  const measured = await withWatchdog((watchdog) => measure(plan, rounds, journal, { interruption, watchdog }));
  printProblems(tidyDiagnostics(measured.diagnostics), plan.dataset.root);
  const saved = measured.results.length > 0 ? await keep(plan, measured, session, journal) : null;
  if (measured.isComplete && !interruption.aborted) return saved?.run ?? null;
  process.exitCode ||= 1;
  const kept = saved ? `What was measured is kept, as the run ${quote(saved.run)}.` : 'Nothing was written.';
  printAside(
    printable(
      `${interruption.aborted ? 'Interrupted' : 'Stopped'} after ${measured.wholeRounds} of ${countOf(session.rounds, 'round')}. ${kept}`,
    ),
  );
  return null;
}

async function runStudy(root: string, options: RunOptions): Promise<void> {
  const hub = loadHub(root);
  const { study, plans, warnings } = planStudy(hub, options.study);
  const targeted = plans.map((plan) => ({ plan: { ...plan, rows: options.rows }, target: targetOf(plan, options) }));
  printProblems(warnings, root);
  for (const { plan, target } of targeted) {
    const { dataset, jobs, measure: spec } = plan;
    printUnfinished(dataset);
    const { rounds = spec.rounds, seed, dryRun } = options;
    const scenarios = countOf(jobs.flatMap((job) => job.scenarios).length, 'scenario');
    const how = `${countOf(rounds, 'round')} after ${spec.warmup} to warm up, in an order from seed ${seed}`;
    print(
      printable(
        `${dryRun ? 'Would measure' : 'Measuring'} ${scenarios} of ${quote(dataset.name)} as the run ${quote(target.run)}: ${how}.`,
      ),
    );
    if (dryRun) {
      for (const job of jobs) print(printable(`  ${filledIn(spec.command, job.shared).map(shellWord).join(' ')}`));
      continue;
    }
    const session = { ...circumstances(root, options.host || undefined), rounds, seed, target };
    const id = await interruptibly((interruption) => measureAndKeep(plan, session, interruption));
    if (id === null) return;
    if (judgeSaved(hub, study, dataset.name, id)) process.exitCode = 1;
  }
}

async function run(options: RunOptions): Promise<void> {
  const root = hubFolder(options.hub);
  try {
    await runStudy(root, options);
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    printProblems(thrown.diagnostics, root);
    process.exitCode = 1;
  }
}

export function define(command: Command): void {
  command
    .addOption(hubOption())
    .requiredOption('--study <id>', 'the study whose scenarios to measure')
    .option('--dry-run', 'print the commands, and execute nothing')
    .option(
      '--rounds <number>',
      "how often to measure each scenario (default: the dataset's, else 7)",
      wholeNumber(1, 10_000),
    )
    .option('--seed <number>', 'decides the order within each round', wholeNumber(0, 2 ** 32 - 1), 1)
    .option('--run <id>', "the run's name (default: today, numbered if that is taken)")
    .addOption(rowsOption())
    .option('--host <label>', "the machine's name to record (default: its host name)")
    .addOption(new Option('--append', 'add the rounds to the run, if it exists').conflicts('replace'))
    .option('--replace', 'overwrite the run, if it exists')
    .addHelpText(
      'after',
      examples(
        'perfhub run --study compression --dry-run',
        'perfhub run --study compression --rounds 15 --host laptop',
      ),
    )
    .action(run);
}
