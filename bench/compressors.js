// Times command-line compressors on files of several kinds, for the hub's study "Seven compressors".
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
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

// The lockfile pins all but the last two, which are this repository's own.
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
  'png-image': 'docs/screenshot.png',
};

const options = readOptions({});
const scratch = scratchFolder(options.keep);

function timed(program, args) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: 2 * MAX_INPUT_BYTES });
  const seconds = Number(((performance.now() - start) / 1000).toFixed(6));
  if (error || status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}. Is it installed?`);
  return { seconds, output: stdout };
}

function measure({ compressor, level, input }) {
  const file = join(scratch, input);
  const oneThread = { xz: ['-T1'], zstd: ['--single-thread'] }[compressor] ?? [];
  const packed = timed(compressor, [
    ...(compressor === 'brotli' ? ['-q', `${level}`] : [`-${level}`]),
    ...oneThread,
    '-c',
    file,
  ]);
  writeFile(scratch, 'packed', packed.output);
  const unpacked = timed(compressor, ['-d', '-c', join(scratch, 'packed')]);
  if (!unpacked.output.equals(readFileSync(file))) throw new Error(`${compressor} did not restore ${input}.`);
  return {
    input_bytes: statSync(file).size,
    output_bytes: packed.output.length,
    compress_s: packed.seconds,
    decompress_s: unpacked.seconds,
  };
}

function versionOf(program) {
  const { stdout, stderr } = spawnSync(program, ['--version'], { encoding: 'latin1', input: '' });
  return `${program} ${/\d+\.\d+(?:\.\d+)?/.exec(`${stdout?.slice(0, 200)}${stderr}`)?.[0]}`;
}

for (const [name, path] of Object.entries(INPUTS))
  writeFile(scratch, name, readFileSync(join(REPOSITORY, path)).subarray(0, MAX_INPUT_BYTES));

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
