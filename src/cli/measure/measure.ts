import { attempt, type Diagnostic, error, isError, Problem, printable } from '../../base/diagnostics.ts';
import { loadReaders } from '../../importers/detect.ts';
import type { Imported } from '../../importers/imported.ts';
import { placeOf } from '../../model/source.ts';
import { printAside, progress } from '../terminal.ts';
import { type Execution, execute, type Fault, type Supervision } from './execute.ts';
import type { Journal } from './journal.ts';
import { labelRows } from './label-rows.ts';
import { type Job, type Plan, TIMED } from './plan.ts';
import { isToBeTimed, readOutput, timeOf } from './read-output.ts';
import { Countdown, type Round } from './schedule.ts';

export interface Measured {
  /** One for each execution that finished: round by round, and within a round in the published order. */
  results: Imported[];
  wholeRounds: number;
  isComplete: boolean;
  isTimed: boolean;
  diagnostics: Diagnostic[];
}

function faultProblem({ kind, what }: Fault, { dataset: { source } }: Plan, job: Job): Diagnostic {
  const place = placeOf(source, 'measure', kind === 'timeout' ? 'timeout' : 'command');
  const message = `The command for ${job.name} ${what}.`;
  if (kind === 'timeout')
    return error('measure-timeout', place, message, 'Raise "timeout" under "measure", or do less in one round.');
  const fix =
    kind === 'unstarted'
      ? "Install it, or give its path from the hub's folder. No shell reads the command, so list each argument by itself."
      : "See the command with --dry-run, and try it in the hub's folder.";
  return error('measure-failed', place, message, fix);
}

/** Goes through the rounds until they end, a command fails or it is interrupted. What was finished is returned. */
export async function measure(
  plan: Plan,
  rounds: Round[],
  journal: Journal,
  supervision: Supervision,
): Promise<Measured> {
  const measured: Measured = {
    results: [],
    wholeRounds: 0,
    isComplete: false,
    isTimed: plan.measure.format === TIMED,
    diagnostics: [],
  };
  const countdown = new Countdown(rounds);
  // Order and default baseline follow the rows, so the shuffle must not reach the file.
  const inOrder = plan.jobs.toSorted((a, b) => a.publishedRow - b.publishedRow);
  let isFirst = true;

  function resultsOf(execution: Execution, job: Job, isKept: boolean): Imported {
    // Settled once, so that a run never mixes a command's own figures with times taken from outside.
    if (isFirst && isToBeTimed(execution, plan, job) && !measured.isTimed) {
      measured.isTimed = true;
      printAside('The command prints no results, so it is timed, start-up included.');
    }
    isFirst = false;
    if (measured.isTimed) return labelRows(timeOf(execution, plan), plan, job);
    const { imported, diagnostics } = readOutput(execution, plan, job);
    if (!imported) throw new Problem(...diagnostics.filter(isError));
    if (isKept) measured.diagnostics.push(...diagnostics);
    return labelRows(imported, plan, job);
  }

  for (const { title, isKept, jobs } of rounds) {
    if (!process.stderr.isTTY || process.env.NO_COLOR) printAside(`${title}${countdown.suffix()}`);
    const earlier = measured.results;
    const finished = new Map<Job, Imported>();
    for (const [index, job] of jobs.entries()) {
      if (supervision.interruption.aborted) return measured;
      progress(`${title}${countdown.suffix()}: ${index + 1}/${jobs.length} ${job.name}`);
      const execution = await execute(plan, job, { isTimed: measured.isTimed, ...supervision });
      const { fault, lastLines, seconds } = execution;
      if (fault && fault.kind !== 'interrupted') {
        for (const line of lastLines) printAside(`  > ${printable(line.replaceAll('\t', '  '))}`);
        measured.diagnostics.push(faultProblem(fault, plan, job));
      }
      await loadReaders(execution.output, plan.measure.format);
      const results = fault ? null : attempt(measured.diagnostics, () => resultsOf(execution, job, isKept));
      if (!results) return measured;
      finished.set(job, results);
      if (isKept) {
        measured.results = [...earlier, ...inOrder.flatMap((one) => finished.get(one) ?? [])];
        // The first round is kept in order, since points are shown as they first appear.
        if (earlier.length === 0 || !journal.append(results)) journal.write(measured.results);
      }
      countdown.record(job, seconds);
    }
    if (isKept) measured.wholeRounds++;
  }
  return { ...measured, isComplete: true };
}
