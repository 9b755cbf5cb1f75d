import { expect, test } from 'vitest';
import { readThreshold } from '../../src/analysis/rerun/threshold.ts';
import { compareReport } from '../../src/evaluation/compare-report.ts';
import { compareRun } from '../../src/evaluation/compare-run.ts';
import { loadHub } from '../../src/load/hub.ts';
import { rounds, studyOf } from '../engine/support.ts';
import { tempHub } from '../support/hub.ts';
import { compared, runOf, steady, toolOutput } from './support.ts';

const GATED = { failOn: ['regressions'] } as const;
const hubOf = (csv: string, more = {}) => ({ 'data/d.csv': csv, ...more });

test.each([
  ['time_ms', 'up', 'down'],
  ['rate_qps', 'down', 'up'],
])('goes by the direction of %s', (column, worse, better) => {
  const report = compared(
    hubOf(rounds({ up: steady(100), down: steady(100), slight: steady(100) }, column)),
    rounds({ up: steady(125), down: steady(80), slight: steady(104) }, column),
    GATED,
  );
  expect(report.regressions).toMatchObject([{ scenario: worse, metric: column }]);
  expect(report.regressions[0]?.ratio).toBeCloseTo(worse === 'up' ? 1.25 : 0.8, 10);
  // Two of the 184,756 ways to split 20 rounds keep them apart, and there are three comparisons.
  expect(report.regressions[0]?.p).toBeCloseTo((3 * 2) / 184_756, 12);
  expect(report.improvements.map(({ scenario }) => scenario)).toEqual([better]);
  expect(report.errors).toEqual(['regression']);
});

test.each([
  ['10%', 111, true],
  ['10%', 110, false],
  ['1.5x', 149, false],
  ['1.5x', 151, true],
  ['0', 102, true],
])('a threshold of %s, from 100 to %d', (typed, value, isFound) => {
  const threshold = readThreshold(typed) ?? undefined;
  const { regressions, errors } = compared(hubOf(rounds({ a: steady(100) })), rounds({ a: steady(value) }), {
    threshold,
  });
  expect([regressions.length > 0, errors]).toEqual([isFound, []]);
});

test('says how many rounds it takes, and still shows a large change', () => {
  const fifty = (slower: number, count: number) =>
    rounds(
      Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`b${at}`, steady(at === 3 ? slower : 10, count)])),
    );
  // 50 × 2 / C(12, 6) is 0.11, and 50 × 2 / C(14, 7) is 0.029.
  const six = compared(hubOf(fifty(10, 6)), fifty(15, 6), GATED);
  expect(six).toMatchObject({ regressions: [], errors: [], unconfirmed: [{ scenario: 'b3', way: 'worse' }] });
  expect(six.diagnostics.find(({ code }) => code === 'too-few-rounds')?.message).toContain('it takes 7 a side');
  expect(six.sections[1]?.answer).toMatch(/^No confirmed regression/);
  expect(compared(hubOf(fifty(10, 7)), fifty(15, 7), GATED)).toMatchObject({ errors: ['regression'], warnings: [] });
});

test.each([1, 2, 4, 6, 8])('a slowdown of 3× among 84 comparisons fails with %d rounds', (count) => {
  const suite = (third: number[]) =>
    rounds(Object.fromEntries(Array.from({ length: 84 }, (_, at) => [`b${at}`, at === 3 ? third : steady(10, count)])));
  const outcomeAfter = (before: number[]) => compared(hubOf(suite(before)), suite(steady(30, count)), GATED).outcome;
  expect(outcomeAfter(steady(10, count))).toBe('failed');
  if (count > 4) expect(outcomeAfter([99, ...steady(10, count - 1)])).toBe('failed');
});

test('medians that flip between two modes are no regression', () => {
  const [before, now] = [rounds({ a: [10, 10, 10, 10, 30, 30] }), rounds({ a: [10, 10, 30, 30, 30, 30] })];
  expect(compared(hubOf(before), now, GATED)).toMatchObject({ errors: [], unconfirmed: [{ ratio: 3 }] });
});

test('covers scenarios that no figure shows, unless a study is named', () => {
  const hub = hubOf(rounds({ a: steady(10), b: steady(10) }), {
    'content/studies/a.mdx': studyOf('x: name, y: time_ms, where: { name: a }'),
  });
  const mine = rounds({ a: steady(10), b: steady(20), c: steady(5) });
  expect(compared(hub, mine)).toMatchObject({ regressions: [{ scenario: 'b' }], added: ['c'] });
  expect(compared(hub, mine, { study: 'a' }).regressions).toEqual([]);
});

test('does not set one variant against another', () => {
  const csv = (...rows: string[]) => `scenario_id,codec,time_ms\n${rows.join('\n')}\n`;
  const report = compared(hubOf(csv('parse,tree,10', 'parse,flat,2')), csv('parse,tree,10'));
  expect(report).toMatchObject({ unconfirmed: [], skipped: ['parse (codec=flat)'] });
});

test('does not take a numeric setting for rounds', () => {
  const csv = (time: number) =>
    `name,threads,time_ms\n${[1, 2, 4, 8, 16, 32].map((n) => `a,${n},${time + n}\n`).join('')}`;
  const hub = hubOf(csv(100), { 'data/d.yaml': 'parameters: [name, threads]' });
  expect(compared(hub, csv(200))).toMatchObject({ regressions: [], unconfirmed: { length: 6 } });
});

const go = (times: Record<string, number[]>) =>
  `goos: linux\n${Object.entries(times)
    .flatMap(([name, values]) => values.map((value) => `Benchmark${name} \t 1000\t ${value} ns/op\n`))
    .join('')}PASS\n`;

test("keeps a tool's parameters apart, and takes the one that was published", () => {
  const mine = { 'go.txt': go({ Sort: steady(400), 'Sort-2': steady(200), 'Sort-4': steady(100) }) };
  const yaml = { 'data/d.yaml': 'parameters: []' };
  expect(compared(hubOf('scenario_id,time_ns\nBenchmarkSort,100\n', yaml), mine).errors).toEqual([
    'ambiguous-scenario',
  ]);
  expect(compared(hubOf('scenario_id,gomaxprocs,time_ns\nBenchmarkSort,4,100\n', yaml), mine)).toMatchObject({
    errors: [],
    unconfirmed: [],
  });
});

test('a benchmark that now fails is failing, and is not the faster for it', () => {
  const hub = hubOf(rounds({ a: steady(10), b: steady(10), c: steady(10) }));
  const report = compared(hub, rounds({ a: steady(10), b: ['n/a'], c: [...steady(2), 'n/a'] }), GATED);
  expect(report.failing.map(({ scenario, message }) => `${scenario} ${message}`)).toEqual([
    'b failed, or gave no value',
    'c failed, or gave no value, in 1 of 11 rows',
  ]);
  expect(report).toMatchObject({ improvements: [], errors: ['scenario-failing', 'scenario-failing'] });
});

test.each([
  [0, 300, true],
  [0, 5, false],
  [500, 501, false],
  [20, 600, true],
])('going from %d to %d lost in 1000', (before, now, isFailing) => {
  const csv = (time: number, lost: number) =>
    `name,time_ms,sent,lost\n${steady(time)
      .map((value) => `a,${value},1000,${lost}\n`)
      .join('')}`;
  const { failing, improvements } = compared(hubOf(csv(10, before)), csv(5, now));
  expect([failing.length, improvements.length]).toEqual(isFailing ? [1, 0] : [0, 1]);
});

test.each(['k6/failed-requests.json', 'dnsperf/lost-queries.txt'])(
  '%s loses requests, though the dataset counts none',
  (name) => {
    const hub = hubOf('scenario_id,rate_qps\nhome,1\n', {
      'data/d.yaml': 'columns: { rate_qps: { from: throughput_per_s } }',
    });
    const report = compared(hub, { out: toolOutput(name) }, { set: new Map([['scenario_id', 'home']]) });
    expect(report).toMatchObject({ failing: [{ scenario: 'home', kind: 'loss' }], improvements: [], unconfirmed: [] });
  },
);

test('several files are one run, each named after its scenario', () => {
  const wrk = toolOutput('wrk/ordinary.txt');
  const report = compared(hubOf('scenario_id,throughput_per_s\na,1e9\nb,1\n'), { 'out/a.txt': wrk, 'out/b.txt': wrk });
  expect(report).toMatchObject({ regressions: [{ scenario: 'a' }], improvements: [{ scenario: 'b' }] });
});

test('requests are not rounds, and their ids are not scenarios', () => {
  const csv = (slower: number) =>
    `id,total_us\n${Array.from({ length: 1000 }, (_, at) => `r${slower}-${at},${(at + 1) * slower}\n`).join('')}`;
  const report = compared(
    hubOf(csv(1), { 'content/studies/a.mdx': studyOf('kind: latency, total: total_us') }),
    csv(1.5),
    GATED,
  );
  expect(report).toMatchObject({ errors: [], warnings: ['too-few-rounds'], regressions: [] });
  expect(report.unconfirmed).toMatchObject([
    { percentile: 50, baseline: 501, value: 751.5, p: null },
    { percentile: 99, baseline: 991, value: 1486.5, p: null },
  ]);
});

test.each([
  ['next-rank', [100]],
  ['nearest-rank', []],
  ['linear', [1.99]],
])('reads the p99 of requests by the rule of their figure: %s', (rule, values) => {
  const csv = (slowest: number) => `total_ms\n${'1\n'.repeat(990)}${`${slowest}\n`.repeat(10)}`;
  const study = studyOf(`kind: latency, total: total_ms, percentileRule: ${rule}`);
  const { regressions, unconfirmed } = compared(hubOf(csv(1), { 'content/studies/a.mdx': study }), csv(100));
  expect([...regressions, ...unconfirmed].map(({ value }) => value)).toEqual(values.map((one) => expect.closeTo(one)));
});

test('the only scenario of a run does not pass for another', () => {
  expect(compared(hubOf(rounds({ a: [1] })), rounds({ b: [1] })).errors).toEqual(['nothing-matched']);
});

test('says which parameter keeps two namesakes apart', () => {
  const csv = (connections: number) => `scenario_id,connections,time_ms\nhome,${connections},1\n`;
  const { diagnostics } = compared(hubOf(csv(8), { 'data/d.yaml': 'parameters: [connections]' }), csv(64));
  expect(diagnostics[0]?.message).toMatch(/connections=64.*connections=8/);
});

test('compares the share of lost requests, not their count', () => {
  const csv = (sent: number, lost: number) => `name,time_ms,sent,lost\n${`a,1,${sent},${lost}\n`.repeat(5)}`;
  const { regressions, improvements } = compared(hubOf(csv(1000, 100)), csv(100, 50));
  expect([regressions, improvements]).toMatchObject([[{ metric: 'loss', ratio: 5 }], []]);
});

test.each(['go-test/logs-and-failure.txt', 'hyperfine/failed-command.json', 'k6/failed-requests.json'])(
  '%s against itself has no new failure',
  (name) => {
    const hub = loadHub(tempHub(hubOf('scenario_id,time_s\nother,1\n')));
    const [run, against] = [runOf(hub, { out: toolOutput(name) }), runOf(hub, { out: toolOutput(name) })];
    const report = compareReport(compareRun(hub, 'd', run, { against, ...GATED }));
    expect(report).toMatchObject({ against: 'out', failing: [], regressions: [], unconfirmed: [], skipped: [] });
  },
);

test('leaves out a number that is given once for all the rounds, unless a figure shows it', () => {
  const csv = (cpu: number): string =>
    `scenario_id,time_ms,cpu_ms\n${steady(10)
      .map((time, round) => `a,${time},${round === 0 ? cpu : ''}\n`)
      .join('')}`;
  const unshown = compared(hubOf(csv(1)), csv(2));
  expect(unshown).toMatchObject({ unconfirmed: [], warnings: [] });
  expect(unshown.sections[1]?.notes).toEqual(['Not compared, since one value stands for all the rounds: cpu_ms.']);
  const shown = compared(hubOf(csv(1), { 'content/studies/a.mdx': studyOf('x: scenario_id, y: cpu_ms', '') }), csv(2));
  expect(shown.regressions).toMatchObject([{ metric: 'cpu_ms', ratio: 2 }]);
});

test('says nothing of a column that is declared to have no better way, or that only other scenarios have', () => {
  const hub = hubOf('scenario_id,time_ms,stop_ms,duration_s\na,1,,10\nb,2,3,10\n', {
    'data/d.yaml': 'columns: { duration_s: { better: neither } }\n',
  });
  const { sections } = compared(hub, 'scenario_id,time_ms,duration_s\na,1,10\n');
  expect(sections[1]?.notes.join()).not.toMatch(/stop_ms|duration_s/);
});

test('warns where an undeclared parameter pools scenarios, and finds the regression once it is declared', () => {
  const csv = (small: number): string =>
    ['size,time_ms', ...steady(small).map((time) => `1,${time}`), ...steady(50).map((time) => `9,${time}`)].join('\n');
  expect(compared(hubOf(csv(1)), csv(2)).warnings).toEqual(['pooled-rows']);
  const declared = compared(hubOf(csv(1), { 'data/d.yaml': 'parameters: [size]\n' }), csv(2), GATED);
  expect(declared).toMatchObject({ warnings: [], regressions: [{ scenario: 'size=1' }] });
});

test('judges a formula, and each kind of unit in a column of several', () => {
  const rows = (name: string, value: number, unit: string) =>
    steady(value)
      .map((round) => `${name},${round},${unit}\n`)
      .join('');
  const run = (time: number, rate: number) =>
    `scenario_id,Score,Unit\n${rows('a', time, 'ms/op')}${rows('b', rate, 'ops/s')}`;
  const mixed = compared(hubOf(run(10, 100)), run(20, 50));
  expect(mixed.regressions.map(({ scenario, ratio }) => [scenario, ratio]).sort()).toEqual([
    ['a', 2],
    ['b', 0.5],
  ]);

  const formula = { 'data/d.yaml': 'columns: { time_ms: { better: neither }, speed: { formula: 1MB / time_ms } }' };
  const { regressions } = compared(hubOf(rounds({ a: steady(10) }), formula), rounds({ a: steady(20_000) }, 'time_us'));
  expect(regressions).toMatchObject([{ metric: 'speed', ratio: expect.closeTo(0.5, 10) }]);
});
