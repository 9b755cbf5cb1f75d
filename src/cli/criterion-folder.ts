import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { error, Problem } from '../base/diagnostics.ts';
import { compareNaturally } from '../base/text.ts';
import { pathFrom } from './options.ts';

// Criterion.rs keeps a benchmark's name in one file and its samples in the next, so neither can be read alone.

/** A group, a function and a value make three folders. */
const DEEPEST = 3;

const isBaseline = (folder: string): boolean =>
  ['benchmark.json', 'sample.json'].every((name) => existsSync(pathFrom(join(folder, name))));

/** The folders of the latest measurements, which `base` and saved baselines stand beside. */
function latestIn(folder: string, depth: number): string[] {
  if (isBaseline(join(folder, 'new'))) return [join(folder, 'new')];
  if (depth === DEEPEST) return [];
  return readdirSync(pathFrom(folder), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() && !/^(?:\.|node_modules$)/.test(entry.name) ? entry.name : []))
    .sort(compareNaturally)
    .flatMap((name) => latestIn(join(folder, name), depth + 1));
}

/** The benchmarks that a folder holds, if it is Criterion's or a part of it. */
export const criterionBenchmarks = (folder: string): string[] => (isBaseline(folder) ? [folder] : latestIn(folder, 0));

function parsed(file: string): object {
  try {
    const value = JSON.parse(readFileSync(pathFrom(file), 'utf8'));
    // Before version 0.3.3, the samples are a pair of lists.
    return Array.isArray(value) ? { iters: value[0], times: value[1] } : value;
  } catch (thrown) {
    if (!(thrown instanceof SyntaxError)) throw thrown;
    const message = 'This file of Criterion is cut short, or is not valid JSON.';
    throw new Problem(error('import-broken-json', { file, line: 1 }, message, 'Run the benchmark again, to the end.'));
  }
}

/** A line of JSON for each benchmark of a folder, or for the one of a `sample.json`. Null if `path` is neither. */
export function criterionBytes(path: string, isFolder: boolean): Uint8Array | null {
  const beside = basename(path) === 'sample.json' ? [dirname(path)].filter(isBaseline) : [];
  const lines = (isFolder ? criterionBenchmarks(path) : beside).map((folder) =>
    JSON.stringify({ ...parsed(join(folder, 'benchmark.json')), ...parsed(join(folder, 'sample.json')) }),
  );
  return lines.length > 0 ? Buffer.from(`${lines.join('\n')}\n`) : null;
}
