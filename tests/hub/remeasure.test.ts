import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Report } from '../../src/evaluation/report.ts';
import { runCli, runNode } from '../support/cli.ts';
import { readText, repository, tempHub } from '../support/hub.ts';
import { copyOfHub } from './support.ts';

const script = join(repository, 'bench/loopback-http.js');
const linesOf = (csv: string): string[] => csv.trim().split('\n');

test('the loopback script prints the columns of the dataset, with phases that add up', async () => {
  const { status, stdout } = await runNode([script, '20']);
  const [header, ...rows] = linesOf(stdout);
  expect(status).toBe(0);
  expect(header).toBe(linesOf(readText(repository, 'data/loopback/2026-12-25-1.csv'))[0]);
  expect(rows).toHaveLength(40);
  for (const row of rows) {
    const phases = row.split(',').slice(1).map(Number);
    const total = phases.pop();
    expect(Math.min(...phases)).toBeGreaterThan(0);
    expect(phases.reduce((sum, phase) => sum + phase)).toBe(total);
  }
});

test.each(['0', '1.5', '10001', 'many'])('the loopback script refuses %s requests', async (requests) => {
  expect(await runNode([script, requests])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^Usage/),
  });
});

test("dnsperf's output, named for its scenario, is judged against the DNS studies", async () => {
  // One real report with invented rates, in which split_io is the slower runtime.
  const report = readText(repository, 'tests/fixtures/tool-output/dnsperf/ordinary.txt');
  const at = (qps: number): string => report.replace(/(?<=Queries per second:\s+)[\d.]+/, qps.toFixed(6));
  const files = { 'scale-sync-forward-fast.txt': at(5000), 'scale-split-io-forward-fast.txt': at(4000) };
  const [folder, hub] = [tempHub(files), copyOfHub()];
  const paths = Object.keys(files).map((name) => join(folder, name));

  const imported = await runCli(['import', ...paths, '--data', 'dns', '--run', 'mine', '--hub', hub]);
  expect(imported.status, imported.stderr).toBe(0);
  const compared = await runCli([
    'compare',
    'mine',
    '--data',
    'dns',
    '--study',
    'sync-vs-split-io',
    '--json',
    '--hub',
    hub,
  ]);
  const { studies, claims }: Report = JSON.parse(compared.stdout);
  const fast = studies.find(({ id }) => id === 'sync-vs-split-io')?.figures.find(({ id }) => id === 'fast');
  expect(fast?.points.map(({ value }) => value)).toEqual([5000, 4000]);
  expect(claims.find(({ id }) => id === 'fast-upstream')?.verdict).toBe('broken');
  expect(compared.status).toBe(1);
});
