import { expect, test } from 'vitest';
import { compareReport } from '../../src/evaluation/compare-report.ts';
import { compareRun } from '../../src/evaluation/compare-run.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { loadHub } from '../../src/load/hub.ts';
import { tempHub } from '../support/hub.ts';
import { runOf, simulator } from './support.ts';

const TRIALS = 200;

/** The report of each trial. Both runs are drawn afresh every time. */
function trials(seed: number, noise: number, slower: number) {
  const draw = simulator(seed, noise);
  const hub = loadHub(tempHub({ 'data/d.csv': draw() }));
  const evaluation = evaluate(hub);
  return Array.from({ length: TRIALS }, () => {
    const against = runOf(hub, { 'base.csv': draw() });
    return compareReport(compareRun(hub, 'd', runOf(hub, { 'head.csv': draw(slower) }), { against, evaluation }));
  });
}

test.for([0.05, 0.1, 0.2])(
  'unchanged benchmarks with noise of %d raise an alarm in at most 1 run of 20',
  async (noise, { annotate }) => {
    const reports = trials(1, noise, 1);
    const alarms = reports.filter(({ regressions }) => regressions.length > 0).length;
    const uncorrected = reports.filter(({ unconfirmed }) =>
      unconfirmed.some(({ way, rawP }) => way === 'worse' && (rawP ?? 1) < 0.05),
    ).length;
    await annotate(`${alarms} of ${TRIALS} runs raised an alarm; without the correction, at least ${uncorrected}`);
    expect(alarms).toBeLessThanOrEqual(TRIALS / 20);
    // The noise is enough to fool a test that is not corrected.
    expect(uncorrected).toBeGreaterThan(TRIALS / 4);
  },
);

test.for([
  [0.05, 0.99],
  [0.1, 0.6],
] as const)(
  'one benchmark that takes a quarter longer is found, with noise of %d',
  async ([noise, share], { annotate }) => {
    const found = trials(2, noise, 1.25).filter(({ regressions }) =>
      regressions.some(({ scenario }) => scenario === 'b17'),
    ).length;
    await annotate(`found in ${found} of ${TRIALS} runs`);
    expect(found).toBeGreaterThanOrEqual(share * TRIALS);
  },
);
