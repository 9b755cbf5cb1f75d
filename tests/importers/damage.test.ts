import { describe, expect, test } from 'vitest';
import { isError } from '../../src/base/diagnostics.ts';
import type { Imported } from '../../src/importers/imported.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { attemptImport, fixture, READABLE, read } from './helpers.ts';

const TRIALS = 12;

/** Every measured number, as `column=value`. */
const numbersIn = ({ header, rows, details }: Imported): string[] => [
  ...rows.flatMap((row) => row.flatMap((cell, at) => (typeof cell === 'number' ? `${header[at]}=${cell}` : []))),
  ...[...(details?.values() ?? [])].flatMap(numbersIn),
];

describe.each(READABLE)('%s', (path) => {
  const text = fixture(path);
  const { imported, format } = read(text);
  const known = new Set(numbersIn(imported));
  const random = seededRandom(text.length);
  // In JSON, a number inside a string is part of a name.
  const bare =
    path.endsWith('.json') || path.startsWith('k6')
      ? text.replace(/"[^"\n]*"/g, (name) => ' '.repeat(name.length))
      : text;
  const insideNumbers = [...bare.matchAll(/(?<=\d)(?=[\d.]\d)/g)].map(({ index }) => index);
  const pick = (): number => insideNumbers[Math.floor(random() * insideNumbers.length)] ?? 0;

  /** The numbers that damaged text gives, and the whole file does not. */
  function changedBy(damaged: string): string[] {
    const { imported: found, diagnostics } = attemptImport(damaged, { format });
    expect(found === null).toBe(diagnostics.some(isError));
    if (!found || diagnostics.some(({ code }) => code === 'import-cut-short')) return [];
    // A run that ends early may count as failed.
    return numbersIn(found).filter((number) => !known.has(number) && !/^errors=[01]$/.test(number));
  }

  test('no cut changes a value in silence', () => {
    for (let trial = 0; trial < TRIALS; trial++) {
      const cut = text.slice(0, trial % 2 ? pick() : Math.floor(random() * text.length));
      expect(changedBy(cut), `cut after ${JSON.stringify(cut.slice(-70))}`).toEqual([]);
    }
  });

  test('no garbled number changes a value in silence', () => {
    for (let trial = 0; trial < TRIALS; trial++) {
      const at = pick();
      const damaged = text.slice(0, at) + ['#', 'x', '\ufffd', 'O'][trial % 4] + text.slice(at + (trial % 3 ? 0 : 1));
      expect(changedBy(damaged), JSON.stringify(damaged.slice(Math.max(0, at - 50), at + 20))).toEqual([]);
    }
  });
});

test.each([
  ['dnsperf/ordinary.txt', '4999.712517', '49x9.7', 19, '"49x9.7" is not a number'],
  ['wrk/ordinary.txt', '10678.95', '106#8.95', 12, '"106#8.95" is not a number'],
  ['pgbench/progress.txt', '214.0 tps', '21?4.0 tps', 4, '"21?4.0" is not a number'],
  ['jmh/ordinary.json', '3.6,', '3.6', 22, 'lacks a comma after 3.6'],
  ['jmh/ordinary.json', '3.7\n', '3.x7\n', 23, 'has "3.x7" here'],
  ['jmh/ordinary.json', '"threads": 1,', '"threads" 1,', 6, 'has 1 here, where a colon belongs'],
  ['jmeter/aggregate.csv', '16.65001', '16.6x5001', 3, '16.6x5001'],
  ['hdrhistogram/slow.hgrm', '22.463', '12.463', 6, 'below the one above it'],
])('%s with %j as %j names the line and the cause', (path, from, to, line, cause) => {
  const { diagnostics } = attemptImport(fixture(path).replace(from, to));
  expect(diagnostics).toMatchObject([{ severity: 'error', line, message: expect.stringContaining(cause) }]);
});

test('a list that ends between two of its benchmarks is cut short', () => {
  const text = fixture('jmh/ordinary.json');
  const first = text.slice(0, text.indexOf('\n  },') + 5);
  for (const cut of [first, first.slice(0, -1), `${first}\n  {\n`]) {
    expect(attemptImport(cut).diagnostics).toMatchObject([{ message: expect.stringContaining('cut short') }]);
  }
});

test("an entry of a tool's list that is not in its shape is named", () => {
  const text = fixture('github-action-benchmark/custom.json').replace('"name": "Bundle"', '"nome": "Bundle"');
  expect(read(text).diagnostics).toMatchObject([{ code: 'import-left-out', line: 14 }]);
});
