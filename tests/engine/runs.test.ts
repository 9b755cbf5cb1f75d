import { describe, expect, test } from 'vitest';
import { claimRecord } from '../../src/analysis/history/record.ts';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { reportOf } from '../../src/evaluation/report.ts';
import { historyCharts } from '../../src/kinds/scenario-history.ts';
import { quoteCaveat } from '../../src/wording/caveats.ts';
import { recordLine } from '../../src/wording/claim.ts';
import { judged, studyOf } from './support.ts';

const run = (a, b) => `scenario_id,name,time_ms\nsa,a,${a}\nsb,b,${b}\n`;
const hub = (files, figure = 'x: name, y: time_ms', body = '') =>
  judged({
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`data/d${name}`, text])),
    'content/studies/a.mdx': studyOf(figure, body),
  });

describe('the published run', () => {
  const two = { '/run9.csv': run(1, 2), '/run10.csv': run(3, 4) };
  test.each([
    ['as named', { '.yaml': 'published: run9' }, 'run9'],
    ['main, where there is one', { '.csv': run(5, 6) }, 'main'],
    ['the latest by name', { '.yaml': 'published: latest' }, 'run10'],
    [
      'the latest by date',
      { '.yaml': 'published: latest', '/run9.yaml': 'date: 4 Aug 2026', '/run10.yaml': 'date: 2026-08-03' },
      'run9',
    ],
    ['a name that looks like a date or a number', { '.yaml': 'published: 1.10', '/1.10.csv': run(1, 2) }, '1.10'],
  ])('is %s', (_, files, id) => {
    const { json, codes } = hub({ ...two, ...files });
    expect([json.runs, codes]).toEqual([[id], []]);
  });

  test('must be named among several, and exist', () => {
    expect(hub(two).codes).toEqual(['no-published-run']);
    expect(hub({ ...two, '.yaml': '\npublished: run1' }).diagnostics).toMatchObject([
      { code: 'unknown-run', line: 2, fix: expect.stringContaining('run') },
    ]);
    expect(hub({ '/a.csv': run(1, 2), '/a.yaml': 'date: 01/02/2026' }).codes).toEqual(['invalid-date']);
  });
});

test('units are converted between runs', () => {
  const files = {
    '.yaml': 'published: one',
    '/one.csv': 'name,time_us\na,960\n',
    '/two.csv': 'name,Time (ms)\na,1.2\n',
    '/x.csv': 'name,time\na,1.44 ms\n',
  };
  const { json } = hub(files, 'x: name, y: time_us, series: run, baselineSeries: one');
  expect(json.comparisons.map(({ ratio }) => ratio)).toEqual([1.25, 1.5]);
});

test('from names the imported column that feeds one', () => {
  const files = {
    '.csv': 'name,throughput_per_s,latency_avg_s\na,500,0.026\n',
    '.yaml': 'columns:\n  achieved_qps: { from: throughput_per_s }',
  };
  const { quotes, codes } = hub(files, 'x: name, y: achieved_qps', '<Value /> <Value metric="latency_avg_ms" />');
  expect([quotes, codes]).toEqual([['~500 QPS', '~26 ms'], []]);
});

test('runs on different hosts are not set side by side without a warning', () => {
  const files = { '.csv': run(1, 2), '/b.csv': run(3, 4), '/main.yaml': 'host: one', '/b.yaml': 'host: two' };
  expect(hub(files, 'x: name, y: time_ms, series: run').codes).toEqual(['incomparable-runs']);
  const body = '<Ratio of="a" series="b" toSeries="main" /> <Ratio of="b" series="b" />';
  const { quotes } = hub(files, 'x: name, y: time_ms, series: run', body).evaluation;
  expect([...quotes.values()].map(quoteCaveat)).toEqual(['the runs differ in host', null]);
  expect(hub(files, 'x: name, y: time_ms, runs: [b]').json.points[0].value).toBe(3);
});

test('a listed scenario that only another run has is a gap', () => {
  const files = { '.csv': 'scenario_id,name,time_ms\nsa,a,1\n', '/old.csv': run(1, 2) };
  const { json, codes } = hub(files, 'x: name, y: time_ms, scenarios: [sa, sb]', '<Claim of="b" is="higher">b</Claim>');
  expect([json.points[1], codes]).toMatchObject([{ x: 'b', value: null }, ['claim-unmeasured']]);
});

test('another run is judged with the published order and baseline, by its keys alone if need be', () => {
  const { evaluation } = hub(
    { '.csv': run(1, 2), '/mine.csv': 'scenario_id,time_s\nsb,0.001\nsa,0.004\n' },
    undefined,
    '<Claim is="rising">up</Claim>',
  );
  const mine = evaluation.hub.datasets.get('d').runs.find(({ id }) => id === 'mine');
  const { studies, claims } = reportOf(evaluate(evaluation.hub, { runs: new Map([['d', mine]]) }));
  expect([studies[0].figures[0].comparisons, claims]).toMatchObject([
    [{ of: 'b', to: 'a', ratio: 0.25 }],
    [{ verdict: 'broken' }],
  ]);
});

describe('history', () => {
  const nights = (levels, host = () => 'one') =>
    Object.fromEntries([
      ['.yaml', 'published: latest'],
      ...levels.flatMap((level, night) => [
        [`/n${night}.csv`, run(level + (night % 3) * 0.1, 50)],
        [`/n${night}.yaml`, `host: ${host(night)}`],
      ]),
    ]);
  const levels = [...Array(10).fill(100), ...Array(10).fill(30)];

  test('a lasting step is found at its first run, but not where the host changed', () => {
    expect(hub(nights(levels)).json.steps).toEqual([
      {
        x: 'a',
        series: null,
        run: 'n10',
        commit: null,
        before: 100,
        after: 30.1,
        ratio: expect.closeTo(0.301),
        scope: 'benchmark',
      },
    ]);
    expect(hub(nights(levels, (night) => (night < 10 ? 'one' : 'two'))).json.steps).toEqual([]);
  });

  test("a run with one of a scenario's settings does not stand in for the other", () => {
    const files = {
      '.csv': 'scenario_id,codec,time_ms\nk,tree,1\nk,flat,2\n',
      '/old.csv': 'scenario_id,codec,time_ms\nk,tree,7\n',
    };
    const { evaluation } = hub(files, 'x: scenario_id, y: time_ms, where: { codec: tree }');
    const [{ series }] = historyCharts(evaluation, evaluation.scenarios[0]);
    expect(series.map(({ data }) => data.map(({ value }) => value))).toEqual([
      [1, 7],
      [2, null],
    ]);
  });

  test('a claim keeps its record over the comparable runs', () => {
    const { evaluation } = hub(
      nights([30, 100, 30, 30], (night) => (night === 0 ? 'old' : 'new')),
      undefined,
      '<Claim of="a" is="best">a</Claim>',
    );
    const [claim] = evaluation.claims.values();
    expect(recordLine(claimRecord(claim))).toBe(
      'Held in 2 of 3 comparable runs. It did not hold in n1. 1 run with another host or recipe is not counted.',
    );
  });
});
