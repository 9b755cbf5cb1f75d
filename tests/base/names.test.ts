import { expect, test } from 'vitest';
import { readColumnName } from '../../src/base/column-name.ts';
import { slugOf, slugsOf } from '../../src/base/slug.ts';
import { suggest } from '../../src/base/suggest.ts';
import { converter } from '../../src/base/units.ts';

test.each([
  ['time_ms', 'Time', 'ms', 'lower'],
  ['speed_per_s', 'Speed', '/s', 'higher'],
  ['achieved_qps', 'Achieved', 'QPS', 'higher'],
  ['bandwidth_bytes_per_s', 'Bandwidth', 'B/s', 'higher'],
  ['Latency (ms)', 'Latency', 'ms', 'lower'],
  ['Latency (p99)', 'Latency (p99)', null, null],
  ['heap_bytes', 'Heap', 'B', null],
  ['cpu_pct', 'CPU', '%', null],
  ['threads', 'Threads', null, null],
])('the name %s says %s, %s, %s', (name, label, unit, better) => {
  expect(readColumnName(name)).toMatchObject({ label, unit, better });
});

test('units convert exactly, and only within their kind', () => {
  expect(converter('us', 'ms')?.(960)).toBe(0.96);
  expect(converter('ms', 'µs')?.(1.1)).toBe(1100);
  expect(converter('Melem/s', '/s')?.(2)).toBe(2e6);
  expect(converter('Mbits/sec', 'MB/s')?.(8)).toBe(1);
  expect(converter('Mpixels/s', '/s')).toBeNull();
  expect(converter('ms', 'QPS')).toBeNull();
});

test('awkward names get slugs that are safe, and differ on a disk that ignores case', () => {
  const slugs = [
    'c',
    'C',
    'C++',
    'C#',
    'a/b?q#x',
    '..',
    '.',
    'con',
    'index.html',
    '日本',
    'x'.repeat(300),
    `${'x'.repeat(300)}y`,
  ].map(slugOf);
  expect(new Set(slugs).size).toBe(slugs.length);
  for (const slug of slugs) expect(slug).toMatch(/^[a-z0-9][a-z0-9-]{0,79}$/);
  expect(slugOf('scale-sync_1.5')).toBe('scale-sync_1.5');
});

test("an author's capitals stay, unless only they tell two names apart", () => {
  expect(slugsOf(['fastPath'])('fastPath')).toBe('fastPath');
  expect(['A', 'a'].map(slugsOf(['A', 'a']))).toEqual([slugOf('A'), 'a']);
});

test('a suggestion names the nearest match, else the choices', () => {
  expect(suggest('split-io', ['sync', 'split_io'], 'points')).toBe('Did you mean "split_io"?');
  expect(suggest('zzz', ['sync', 'split_io'], 'points')).toBe('Use one of the points: "sync" and "split_io".');
});
