import { expect, test } from 'vitest';
import { checkHub, loadHub } from '../../src/index.ts';
import { runCli } from '../support/cli.ts';
import { SWAPPED, smallHub } from '../support/small-hub.ts';

test('the API gives the report that the command prints', async () => {
  const cwd = smallHub({ 'data/results.csv': SWAPPED });
  const report = checkHub(loadHub(cwd));
  expect(report.claims).toMatchObject([{ text: 'split_io wins', verdict: 'broken' }]);
  expect(report).toEqual(JSON.parse((await runCli(['check', '--json'], { cwd })).stdout));
});
