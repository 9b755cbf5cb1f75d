import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { tempHub } from '../support/hub.ts';
import { compared } from './support.ts';

const GATED = { failOn: ['regressions'] };
const single = (value: number) => `scenario_id,time_ms\na,${value}\n`;
const ranged = (value: number, reach: number) =>
  `scenario_id,time_ms,time_ms_min,time_ms_max\na,${value},${value - reach},${value + reach}\n`;

test.each([
  ['one value, 1,215 times slower', single(1), single(1215), 'failed'],
  ['one value, twice as slow', single(1), single(2), 'failed'],
  ['one value, half as slow again', single(1), single(1.5), 'inconclusive'],
  ['one value, unchanged', single(1), single(1), 'inconclusive'],
  ['a cost that was zero', single(0), single(3), 'failed'],
  ['ranges that lie apart', ranged(100, 2), ranged(110, 2), 'failed'],
  ['ranges that lie apart, within the threshold', ranged(100, 1), ranged(104, 1), 'passed'],
  ['ranges that overlap', ranged(100, 90), ranged(210, 90), 'passed'],
  ['a value inside the range of the other', ranged(100, 99), single(49), 'inconclusive'],
  [
    'two rounds a side, which lie apart one time in three',
    `${single(1)}a,1.01\n`,
    `${single(1.2)}a,1.21\n`,
    'inconclusive',
  ],
])('%s', (_, before, now, outcome) => {
  expect(compared({ 'data/d.csv': before }, now, GATED).outcome).toBe(outcome);
});

test('a regression that is let through has not passed', () => {
  expect(compared({ 'data/d.csv': single(1) }, single(1215))).toMatchObject({ outcome: 'regressed', errors: [] });
});

test('--fail-on unconfirmed fails on a doubt, and on a certainty', () => {
  const errorsAt = (value: number) =>
    compared({ 'data/d.csv': single(1) }, single(value), { failOn: ['unconfirmed'] }).errors;
  expect([0.7, 1.01, 1.5, 3].map(errorsAt)).toEqual([[], [], ['regression-unconfirmed'], ['regression']]);
});

test('--fail-on missing fails on a scenario or a value that has gone', () => {
  const hub = { 'data/d.csv': 'scenario_id,time_ms,rate_qps\na,1,1\nb,1,1\n' };
  expect(compared(hub, single(1)).errors).toEqual([]);
  expect(compared(hub, single(1), { failOn: ['missing'] }).errors.sort()).toEqual([
    'scenarios-skipped',
    'value-missing',
  ]);
});

test('the Markdown fits a comment, with the worst first and a count of the rest', async () => {
  const csv = (slower: (at: number) => number) =>
    `scenario_id,time_ms\n${Array.from({ length: 900 }, (_, at) => `${'long_name/'.repeat(8)}${at}x,${slower(at)}\n`).join('')}`;
  const cwd = tempHub({ 'data/d.csv': csv(() => 1), 'mine.csv': csv((at) => (at === 700 ? 50 : 3)) });
  const { stdout } = await runCli(['compare', 'mine.csv', '--markdown', '--fail-on', 'regressions'], { cwd });
  const rows = stdout.match(/^\| \*\*Regressed.*/gm);
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout.match(/^### .*/m)[0]).toBe('### What regressed?');
  expect(rows[0]).toContain('/700x');
  expect(stdout).toContain(`Rows left out for length: ${900 - rows.length}.`);
});
