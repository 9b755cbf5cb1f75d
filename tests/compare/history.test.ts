import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { controlLimits } from '../../src/stats/control-limits.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { runCli } from '../support/cli.ts';
import { tempHub } from '../support/hub.ts';
import { compared } from './support.ts';

const GATED = { against: { window: 30 }, failOn: ['regressions'] };
const range = (length: number) => [...Array(length).keys()];

/** Invented runs of eight benchmarks, and a count `n` that barely moves. `times` multiplies a value. */
function suite({ runs = 30, machine = 0, noise = 0.02, times = () => 1 } = {}) {
  const normal = randomNormal.source(seededRandom(7))(0, 1);
  const rows = range(runs).flatMap((run) => {
    const factor = Math.exp(machine * normal());
    const timed = range(8).map((at) => [`b${at}`, factor * Math.exp(noise * normal())]);
    return [...timed, ['n', 1 + 0.001 * normal()]].map(
      ([id, value]) => `r${run},${id},${100 * value * times(id, run)}\n`,
    );
  });
  return { 'data/d.yaml': 'runs: { by: run }', 'data/d.csv': `run,scenario_id,time_ms\n${rows.join('')}` };
}

const mine = (changed = {}, timed = 1) =>
  `scenario_id,time_ms\n${Object.entries({
    ...Object.fromEntries(range(8).map((at) => [`b${at}`, timed])),
    n: 1,
    ...changed,
  })
    .map(([id, value]) => `${id},${100 * value}\n`)
    .join('')}`;
const names = (changes) => changes.map(({ scenario }) => scenario);
const regressed = (hub, run, options = {}) => names(compared(hub, run, { ...GATED, ...options }).regressions);

test('one value a benchmark is enough, in either direction', () => {
  const report = compared(suite(), mine({ b1: 1.5, b2: 0.6, b3: 1.06 }), GATED);
  expect(report).toMatchObject({
    outcome: 'failed',
    against: 'history',
    regressions: [{ scenario: 'b1', basis: 'history', runs: 30, ratio: expect.closeTo(1.5, 1) }],
    improvements: [{ scenario: 'b2' }],
  });
  expect(compared(suite(), mine(), GATED)).toMatchObject({ outcome: 'passed', warnings: [] });
});

test('a rate regresses when it falls', () => {
  const asRate = (csv: string) => csv.replace('time_ms', 'rate_qps');
  const hub = suite();
  expect(regressed({ ...hub, 'data/d.csv': asRate(hub['data/d.csv']) }, asRate(mine({ b1: 1.5, b2: 0.6 })))).toEqual([
    'b2',
  ]);
});

test('a quiet benchmark among noisy ones is held to the threshold', () => {
  const hub = suite({ machine: 0.1, noise: 0.08 });
  expect(regressed(hub, mine({ n: 1.06 }, 1.1))).toEqual(['n']);
  expect(regressed(hub, mine({ n: 1.04 }))).toEqual([]);
  expect(regressed(hub, mine({ n: 1.02 }), { threshold: { text: '1%', kind: 'share', size: 0.01 } })).toEqual(['n']);
});

test('a slow machine excuses all benchmarks, but only as far as its record goes', () => {
  const hub = suite({ machine: 0.12 });
  expect(compared(hub, mine({}, 1.25), GATED)).toMatchObject({ regressions: [], machine: { usual: true } });
  expect(regressed(hub, mine({ b4: 1.25 * 1.3 }, 1.25))).toEqual(['b4']);
  expect(regressed(hub, mine({}, 2))).toHaveLength(8);
  expect(regressed(suite(), mine({}, 1.25))).toHaveLength(8);
});

test('a benchmark that stays as it was has not regressed because the others improved', () => {
  expect(regressed(suite({ machine: 0.12 }), mine({ b0: 1 }, 0.75))).toEqual([]);
});

test.each([1, 2, 5])('a step %d runs ago is not blamed on this run', (ago) => {
  const hub = suite({ times: (id, run) => (id === 'b1' && run >= 30 - ago ? 3 : 1) });
  expect(regressed(hub, mine({ b1: 3 }))).toEqual([]);
});

test('losing a recent gain is a regression, and one accident does not blind the gate', () => {
  expect(regressed(suite({ times: (id, run) => (id === 'b1' && run >= 24 ? 0.5 : 1) }), mine())).toEqual(['b1']);
  expect(regressed(suite({ times: (id, run) => (id === 'b1' && run === 20 ? 9 : 1) }), mine({ b1: 1.5 }))).toEqual([
    'b1',
  ]);
});

test('each benchmark says the smallest slowdown that is noticed, and that is so', () => {
  const hub = suite({ noise: 0.05 });
  const { benchmarks } = compared(hub, mine(), GATED);
  const { baseline, detectable } = benchmarks.find(({ scenario }) => scenario === 'b5');
  const at = (share: number) => regressed(hub, mine({ b5: (share * baseline * detectable) / 100 }));
  expect([at(0.97), at(1.03)]).toEqual([[], ['b5']]);
  expect(benchmarks.find(({ scenario }) => scenario === 'n').detectable).toBe(1.05);
});

test('under ten comparable runs it says so, and still fails on the obvious', () => {
  const short = suite({ runs: 9 });
  expect(compared(short, mine({ b1: 1.5 }), GATED)).toMatchObject({
    outcome: 'inconclusive',
    warnings: ['too-few-runs'],
  });
  expect(regressed(short, mine({ b1: 3 }))).toEqual(['b1']);
  const moved = suite();
  moved['data/d.csv'] = moved['data/d.csv']
    .replace('\n', ',host\n')
    .replace(/^r(\d+).*/gm, (row, run) => `${row},${run < 25 ? 'old' : 'new'}`);
  expect(compared(moved, mine(), GATED).diagnostics[0].message).toContain('too few comparable runs: 5');
});

test('a benchmark that the latest run lacks or failed in is still judged', () => {
  const hub = suite();
  hub['data/d.csv'] = hub['data/d.csv'].replace(/^r29,b1,.*\n/m, '').replace(/^r29,b2,.*/m, 'r29,b2,');
  expect(regressed(hub, mine({ b1: 2, b2: 2 })).sort()).toEqual(['b1', 'b2']);
});

test('a benchmark that has lost one of its values is named, and the gate has not passed', () => {
  const withSize = (table: string) => table.replaceAll('\n', ',8\n').replace(',8', ',size_bytes');
  const hub = suite();
  hub['data/d.csv'] = withSize(hub['data/d.csv']);
  expect(compared(hub, withSize(mine()), GATED).outcome).toBe('passed');
  expect(compared(hub, withSize(mine().replace('b1,100', 'b1,')), GATED)).toMatchObject({
    outcome: 'inconclusive',
    diagnostics: [{ severity: 'warning', line: 3, message: '"b1" has no value for Time, and had one.' }],
  });
});

test('a count that was always zero regresses with its first one', () => {
  const hub = suite({ times: (id) => (id === 'n' ? 0 : 1) });
  expect([0, 0.01].map((n) => regressed(hub, mine({ n })))).toEqual([[], ['n']]);
});

test('the command reads only its window, and judges a stored run by those before it', async () => {
  const files = suite({ runs: 200, times: (id, run) => (id === 'b1' && run >= 50 ? 2 : 1) });
  files['data/d.csv'] = files['data/d.csv'].replace(/^r70,b1,.*/m, 'r70,b1,1,2,3');
  const cwd = tempHub({ ...files, 'mine.csv': mine({ b1: 2, b2: 2 }) });
  const json = async (...args: string[]) =>
    JSON.parse((await runCli(['compare', ...args, '--against', 'history', '--json'], { cwd })).stdout);
  const [file, stored] = await Promise.all([json('mine.csv', '--window', '12'), json('r50')]);
  expect(file.regressions).toMatchObject([{ scenario: 'b2', runs: 12, baseline: expect.closeTo(100, -1) }]);
  expect(file.diagnostics).toMatchObject([{ code: 'regression', line: 4 }]);
  expect(stored.diagnostics).toMatchObject([{ code: 'regression', file: 'data/d.csv', line: 50 * 9 + 3 }]);
});

test.each([
  [1, 0.05, 0],
  [40, 0.03, 0],
  [10, 0.02, 0.15],
])(
  '%d simulated benchmarks with noise of %d and a machine of %d: few alarms, and 1.5× is found',
  (count, noise, machine) => {
    const normal = randomNormal.source(seededRandom(count))(0, 1);
    const outcomes = range(100).map(() => {
      const factors = range(31).map((run) => (run < 30 ? machine : machine / 2) * normal());
      const tracks = range(count).map((benchmark) => ({
        benchmark,
        isLogCost: true,
        values: Float64Array.from(factors, (factor) => factor + noise * normal()),
      }));
      const { limits } = controlLimits(tracks);
      return [
        limits.some(({ deviation, above }) => deviation > above),
        limits[0].deviation + Math.log(1.5) > limits[0].above,
      ];
    });
    expect(outcomes.filter(([alarm]) => alarm).length).toBeLessThanOrEqual(3);
    expect(outcomes.filter(([, found]) => found).length).toBeGreaterThanOrEqual(95);
  },
);
