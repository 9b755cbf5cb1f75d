import { expect, test } from 'vitest';
import type { Cell } from '../../src/importers/imported.ts';
import { FIXTURES, fixture, READABLE, read } from './helpers.ts';

interface Expected {
  tool: string;
  results: { name: string | null; metric: string; unit: string; values: number[] }[];
}

const ENDINGS: Record<string, string> = { s: '_s', '1/s': '_per_s', 'B/s': '_bytes_per_s' };

const part = (prefix: string, cell: Cell | undefined): string => ((cell ?? null) === null ? '' : prefix + cell);

/** Puts a row's name together again, as the tool prints it. */
const PRINTED: Record<string, (row: Record<string, Cell>) => string> = {
  fio: (row) => `${row.scenario_id}/${row.direction}`,
  hyperfine: (row) => String(row.scenario_id).replace(/\{(\w+)\}/g, (_, name) => String(row[name])),
  'go-test': (row) =>
    row.scenario_id +
    ['engine', 'format', 'size'].map((name) => part(`/${name}=`, row[name])).join('') +
    part('-', row.gomaxprocs),
  'google-benchmark': (row) =>
    row.scenario_id +
    part('/', row.arg) +
    ['n', 'codec'].map((name) => part(`/${name}:`, row[name])).join('') +
    part('/iterations:', 'measured_iterations' in row ? row.iterations : null),
  'pytest-benchmark': (row) => row.scenario_id + part('[', row.case ?? row.size).replace(/.+/, '$&]'),
};

test.each(FIXTURES.filter((path) => path.endsWith('.expected.json')))('%s', (path) => {
  const { tool, results }: Expected = JSON.parse(fixture(path));
  const file = READABLE.find((name) => name.startsWith(path.replace('expected.json', ''))) ?? '';
  const { format, records } = read(fixture(file));
  expect(format).toBe(tool);
  const nameOf = (row: Record<string, Cell>) => PRINTED[tool]?.(row) ?? null;
  expect(new Set(records.map(nameOf))).toEqual(new Set(results.map(({ name }) => name)));
  for (const { name, metric, unit, values } of results) {
    const found = records.filter((row) => nameOf(row) === name).map((row) => row[metric + (ENDINGS[unit] ?? '')]);
    // The expected file lists a failed command's times as hyperfine recorded them.
    const hasFailed = metric === 'time' && results.some((other) => other.name === name && other.metric === 'errors');
    if (hasFailed) expect(found).toEqual(values.map(() => null));
    else {
      const ratios = found.map((cell, round) => (cell === values[round] ? 1 : Number(cell) / Number(values[round])));
      expect(ratios, `${name} ${metric}`).toEqual(values.map(() => expect.closeTo(1, 9)));
    }
  }
});
