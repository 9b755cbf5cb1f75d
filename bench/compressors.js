// Times command-line compressors on files of several kinds, for the hub's study "Seven compressors".
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, scratchFolder, writeFile } from './support/files.js';
import { readOptions } from './support/options.js';
import { Results } from './support/results.js';

/** The level at which each runs on every input, then the others that it runs at on one. */
const LEVELS = {
  gzip: [6, 1, 3, 9],
  bzip2: [9, 1],
  xz: [6, 0, 1, 3],
  zstd: [3, 1, 7, 12, 19],
  // Brotli's own default, 11, is meant for files that are compressed once.
  brotli: [5, 0, 2, 7, 9, 11],
  lz4: [1, 4, 9],
  lzop: [3, 1, 7],
};
const SWEPT_INPUT = 'javascript';
const MAX_INPUT_BYTES = 1_000_000;

// The lockfile pins all but the last two, which are this repository's own. A file that may change is named by its commit.
const INPUTS = {
  javascript: 'node_modules/typescript/lib/typescript.js',
  'minified-javascript': 'node_modules/axe-core/axe.min.js',
  'type-declarations': 'node_modules/typescript/lib/lib.dom.d.ts',
  'source-map': 'node_modules/chart.js/dist/chart.js.map',
  'json-schema': 'node_modules/@biomejs/biome/configuration_schema.json',
  'japanese-text': 'node_modules/typescript/lib/ja/diagnosticMessages.generated.json',
  'russian-text': 'node_modules/typescript/lib/ru/diagnosticMessages.generated.json',
  'wasm-from-go': 'node_modules/@astrojs/compiler/dist/astro.wasm',
  'wasm-from-c': 'node_modules/shiki/dist/onig.wasm',
  'machine-code': `node_modules/@rollup/rollup-linux-${process.arch}-gnu/rollup.linux-${process.arch}-gnu.node`,
  'csv-of-numbers': 'data/loopback/2026-12-25-1.csv',
  'png-image': '7e99e3d:docs/screenshot.png',
};

const options = readOptions({});
const scratch = scratchFolder(options.keep);

// A shell holds the clock, since Node takes longer to start a process than the fastest of these take to finish.
const STOPWATCH = 'start=$EPOCHREALTIME; "$@" >"$0" && echo "$start $EPOCHREALTIME"';

function secondsOf(output, program, args) {
  const { status, stdout, stderr } = spawnSync('bash', ['-c', STOPWATCH, output, program, ...args], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C' },
  });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}. Is it installed?`);
  const [start, end] = stdout.split(' ').map(Number);
  return Number((end - start).toFixed(6));
}

function measure({ compressor, level, input }) {
  const [file, packed, unpacked] = [input, 'packed', 'unpacked'].map((name) => join(scratch, name));
  for (const old of [packed, unpacked]) rmSync(old, { force: true });
  const setting = compressor === 'brotli' ? ['-q', `${level}`] : [`-${level}`];
  const oneThread = { xz: ['-T1'], zstd: ['--single-thread'] }[compressor] ?? [];
  const times = {
    compress_s: secondsOf(packed, compressor, [...setting, ...oneThread, '-c', file]),
    decompress_s: secondsOf(unpacked, compressor, ['-d', '-c', packed]),
  };
  if (!readFileSync(unpacked).equals(readFileSync(file))) throw new Error(`${compressor} did not restore ${input}.`);
  return { input_bytes: statSync(file).size, output_bytes: statSync(packed).size, ...times };
}

function versionOf(program) {
  const { stdout, stderr } = spawnSync(program, ['--version'], { encoding: 'latin1', input: '' });
  return `${program} ${/\d+\.\d+(?:\.\d+)?/.exec(`${stdout?.slice(0, 200)}${stderr}`)?.[0]}`;
}

const bytesOf = (path) =>
  path.includes(':') ? execFileSync('git', ['show', path], { cwd: REPOSITORY }) : readFileSync(join(REPOSITORY, path));
for (const [name, path] of Object.entries(INPUTS)) writeFile(scratch, name, bytesOf(path).subarray(0, MAX_INPUT_BYTES));

const scenarios = Object.keys(INPUTS).flatMap((input) =>
  Object.entries(LEVELS).flatMap(([compressor, levels]) =>
    levels
      .slice(0, input === SWEPT_INPUT ? undefined : 1)
      .map((level, index) => ({ compressor, level, choice: index === 0 ? 'usual' : 'other', input })),
  ),
);
const results = new Results('compressors', ['compressor', 'level', 'input']);
for (let round = 1; round <= options.rounds; round++) {
  // Every other round runs backwards, so that a drift of the machine favours none.
  for (const scenario of round % 2 ? scenarios : scenarios.toReversed())
    results.rows.push({ ...scenario, ...measure(scenario) });
  console.error(`Round ${round} of ${options.rounds} is done.`);
}
results.save(options.out, {
  tools: Object.keys(LEVELS).map(versionOf),
  recipe: 'one process a measurement, on one thread',
});
