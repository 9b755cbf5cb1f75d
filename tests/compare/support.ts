import { randomNormal } from 'd3-random';
import { type ReadRunOptions, readRun } from '../../src/analysis/rerun/read-run.ts';
import { type Diagnostic, isError } from '../../src/base/diagnostics.ts';
import { compareReport } from '../../src/evaluation/compare-report.ts';
import { type CompareOptions, compareRun } from '../../src/evaluation/compare-run.ts';
import { loadHub } from '../../src/load/hub.ts';
import type { Hub } from '../../src/model/hub.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { comparisonSections } from '../../src/wording/rerun/summary.ts';
import { type Files, readText, repository, tempHub } from '../support/hub.ts';
import '../support/readers.ts';

// All data in these tests is invented, except the tools' own output.

export const toolOutput = (name: string): string => readText(repository, 'tests/fixtures/tool-output', name);

export function runOf(hub: Hub, files: Record<string, string>, options: ReadRunOptions = {}) {
  const inputs = Object.entries(files).map(([file, text]) => ({ file, bytes: new TextEncoder().encode(text) }));
  const problems: Diagnostic[] = [];
  const run = readRun({ spec: hub.datasets.get('d')?.spec ?? {} }, inputs, options, problems);
  if (!run) throw new Error(JSON.stringify(problems));
  return run;
}

/** Compares a file, or several by their names, with the dataset `d` of a hub. */
export function compared(
  hubFiles: Files,
  mine: string | Record<string, string>,
  options: CompareOptions & ReadRunOptions = {},
) {
  const hub = loadHub(tempHub(hubFiles));
  const run = runOf(hub, typeof mine === 'string' ? { 'mine.csv': mine } : mine, { set: options.set });
  const comparison = compareRun(hub, 'd', run, options);
  const { diagnostics, findings } = comparison;
  return {
    ...compareReport(comparison),
    errors: diagnostics.filter(isError).map(({ code }) => code),
    warnings: diagnostics.filter((one) => !isError(one)).map(({ code }) => code),
    sections: findings ? comparisonSections(findings, diagnostics) : [],
  };
}

/** `count` rounds that lie evenly within 1% above `value`. */
export const steady = (value: number, count = 10): number[] =>
  Array.from({ length: count }, (_, round) => value * (1 + ((round * 7) % count) / count / 100));

/** Draws runs of 50 benchmarks and 10 rounds with log-normal noise. `slower` multiplies the time of `b17`. */
export function simulator(seed: number, noise: number): (slower?: number) => string {
  const normal = randomNormal.source(seededRandom(seed))(0, noise);
  return (slower = 1) => {
    const rows = Array.from({ length: 500 }, (_, row) => {
      const benchmark = row % 50;
      return `b${benchmark},${(10 + benchmark) * (benchmark === 17 ? slower : 1) * Math.exp(normal())}\n`;
    });
    return `scenario_id,time_ms\n${rows.join('')}`;
  };
}
