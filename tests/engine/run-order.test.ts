import { expect, test } from 'vitest';
import { mayBeLater, oldestFirst } from '../../src/model/run-order.ts';
import { study } from './support.ts';

const runsOf = (names) => names.map((name) => (typeof name === 'string' ? { id: name, meta: {} } : name));
const saved = (id, second) => ({ id, meta: { saved: `2026-08-04T10:00:0${second}Z` } });

test.each([
  [['v1.9.0', 'v1.10.0-alpha', 'v1.10.0-beta.2', 'v1.10.0-beta.11', 'v1.10.0-rc1', 'v1.10.0', 'v1.10.0-2', 'v1.10.1']],
  [['1.9', '1.10rc1', 'v1.10', '1.10.post1', 'v2']],
  [['app-2.0.0.dev1', 'app-2.0.0a1', 'app-2.0.0']],
  [['run9', 'run10']],
  [['2026-08-04', '2026-08-04-2', '2026-08-04-10']],
  [
    [
      'z-31.12.2025',
      'nightly-4-Aug-2026',
      'run20260805',
      'b_2026_08_06',
      'Aug-7-2026',
      '13-08-2026',
      'a-2026-08-14T10-15-00',
    ],
  ],
  [['2026-08-04T09-00-00', '20260804T101500Z']],
  [[saved('before', 1), saved('after', 2)]],
  [[saved('v1.9', 2), saved('v1.10', 1)]],
])('%j are in a sure order', (names) => {
  const runs = runsOf(names);
  expect([oldestFirst(runs.toReversed()), mayBeLater(runs)]).toEqual([runs, []]);
});

test.each([
  [['after', 'before']],
  [['1a2b3c4', '2a1b4c9']],
  [['01-02-2026', '02-01-2026']],
  [['2026-08-04-after', '2026-08-04-before']],
  [['v1.0.0-fixed', 'v1.0.0']],
  [[saved('threads-4', 2), saved('threads-8', 1)]],
])('%j are in a doubtful order', (names) => {
  const runs = runsOf(names);
  expect([oldestFirst(runs.toReversed()), mayBeLater(runs)]).toEqual([runs, [runs[0]]]);
});

test('a doubtful order is reported where it decides what is published', () => {
  const run = 'name,time_ms\na,1\n';
  const codes = (published) =>
    study(run, 'x: name, y: time_ms', '', { 'data/d/after.csv': run, 'data/d.yaml': `published: ${published}` }).codes;
  expect([codes('latest'), codes('after')]).toEqual([['doubtful-order'], []]);
});
