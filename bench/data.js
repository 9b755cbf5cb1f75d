// Times perfhub on very large inputs, and on inputs past its limits. docs/benchmarks.md has the method.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { HISTORIES, SLOWED } from './inputs/history.js';
import { LARGE_FILES, writeNightlyRuns } from './inputs/large.js';
import { OVER_LIMIT } from './inputs/over-limit.js';
import { README_ROWS, writeReadme } from './inputs/readme.js';
import { SUITE_ROUNDS, SUITE_SYSTEMS, writeSuite } from './inputs/suite.js';
import { perfhubCommand, scratchFolder } from './support/files.js';
import { measure } from './support/measure.js';
import { readOptions } from './support/options.js';
import { Results } from './support/results.js';
import { tick } from './support/tick.js';

const { parts, rounds, out, keep } = readOptions({ parts: ['rows', 'runs', 'history', 'refusals', 'readme', 'suite'] });
const scratch = scratchFolder(keep);
const results = new Results('large-inputs', ['task', 'size']);

const CHECK = perfhubCommand('check');
// A cap on the address space would stop V8 from starting, so this caps writable memory, at 1 GB.
const CAPPED_CHECK = ['sh', '-c', 'ulimit -d 976562 && exec "$@"', 'sh', ...CHECK];

function job(task, size, write, run) {
  const folder = join(scratch, `${task}-${size}`.replaceAll(' ', '-'));
  write(folder, size);
  return { task, size, folder, run: () => run(folder) };
}

const check = (folder) => measure(CHECK, folder);

/** Builds a hub, and weighs the heaviest of the pages whose paths start with `under`. */
async function build(folder, under = '') {
  const measured = await measure(perfhubCommand('build'), folder);
  const site = join(folder, 'dist');
  const pages = readdirSync(site, { recursive: true }).filter(
    (file) => file.startsWith(under) && file.endsWith('.html'),
  );
  const heaviest = Math.max(...pages.map((file) => statSync(join(site, file)).size));
  const gzipped = Math.max(...pages.map((file) => gzipSync(readFileSync(join(site, file))).length));
  rmSync(site, { recursive: true });
  return { ...measured, heaviest, gzipped };
}

/** Each round starts from a README whose regions are empty, so that all of it is written. */
function sync(folder) {
  writeReadme(folder);
  return measure(perfhubCommand('sync'), folder, { prints: 'Wrote README.md' });
}

const LONG_HISTORY = 2000;
const GATE = perfhubCommand('compare', 'new.csv', '--against', 'history', '--fail-on', 'regressions');
const gate = (folder) => measure(GATE, folder, { status: 1, prints: SLOWED });

const [SMALL_SUITE, SUITE] = [50, 500].map((tests) => SUITE_SYSTEMS * tests * SUITE_ROUNDS);

const PARTS = {
  rows: () => [
    ...Object.entries(LARGE_FILES).flatMap(([task, write]) => [1e5, 1e6].map((rows) => job(task, rows, write, check))),
    job('latency build', 1e6, LARGE_FILES['latency CSV'], build),
  ],
  runs: () =>
    [100, 1000].flatMap((runs) => [
      job('nightly check', runs, writeNightlyRuns, check),
      job('nightly build', runs, writeNightlyRuns, build),
    ]),
  readme: () => [job('sync', README_ROWS, writeReadme, sync)],
  history: () =>
    HISTORIES.flatMap(([layout, write]) => {
      const gating = job(`history gate, ${layout}`, LONG_HISTORY, write, gate);
      return [gating, { ...gating, task: `history build, ${layout}`, run: () => build(gating.folder) }];
    }),
  suite: () => [
    ...[SMALL_SUITE, SUITE].map((size) => job('suite check', size, writeSuite, check)),
    job('suite build', SUITE, writeSuite, (folder) => build(folder, 'studies')),
    job('suite tick', SUITE, writeSuite, tick),
  ],
  refusals: () =>
    Object.entries(OVER_LIMIT).map(([task, { write, code }]) =>
      job(task, 1, write, (folder) => measure(CAPPED_CHECK, folder, { status: 1, prints: code })),
    ),
};

const jobs = parts.flatMap((part) => PARTS[part]());
for (let round = 0; round < rounds; round++) {
  for (const { task, size, run } of round % 2 === 0 ? jobs : jobs.toReversed()) {
    const measured = await run();
    results.add({ task, size }, measured, {
      time_each_s: Number((measured.seconds / size).toPrecision(5)),
      heaviest_page_bytes: measured.heaviest ?? '',
      heaviest_gzipped_bytes: measured.gzipped ?? '',
    });
  }
}

const MEMORY = 'peak_memory_bytes';
const value = (task, size, column) => results.median({ task, size }, column);
results.print([
  ...['latency CSV', 'latency JSONL'].flatMap((task) => [
    [`${task}, seconds for a million rows`, value(task, 1e6), 5],
    [`${task}, MB for a million rows`, value(task, 1e6, MEMORY) / 1e6, 500],
  ]),
  ['latency CSV, MB to build a million rows', value('latency build', 1e6, MEMORY) / 1e6, 500],
  ...Object.keys(LARGE_FILES).flatMap((task) => [
    [`${task}, time for 10× the rows`, value(task, 1e6) / value(task, 1e5), 10],
    [`${task}, memory for 10× the rows`, value(task, 1e6, MEMORY) / value(task, 1e5, MEMORY), 10],
  ]),
  ['README with no hub, seconds to sync', value('sync', README_ROWS), 0.5],
  ['nightly runs, seconds to check 1,000', value('nightly check', 1000), 5],
  ['nightly runs, kB of the heaviest page with 1,000', value('nightly build', 1000, 'heaviest_page_bytes') / 1e3, 200],
  ...HISTORIES.flatMap(([layout]) => {
    const built = (column) => value(`history build, ${layout}`, LONG_HISTORY, column);
    return [
      [`2,000 runs of 200 benchmarks, ${layout}, seconds to gate`, value(`history gate, ${layout}`, LONG_HISTORY), 2],
      ['the same, seconds to build', built(), 30],
      ['the same, MB to build', built(MEMORY) / 1e6, 600],
      ['the same, kB of the heaviest page when gzipped', built('heaviest_gzipped_bytes') / 1e3, 300],
    ];
  }),
  ['100 systems on 500 tests, seconds to check', value('suite check', SUITE), 3],
  ['the same, MB to check', value('suite check', SUITE, MEMORY) / 1e6, 400],
  ['the same, time for 10× the results', value('suite check', SUITE) / value('suite check', SMALL_SUITE), 10],
  [
    'the same, memory for 10× the results',
    value('suite check', SUITE, MEMORY) / value('suite check', SMALL_SUITE, MEMORY),
    10,
  ],
  ['the same, kB of its page when gzipped', value('suite build', SUITE, 'heaviest_gzipped_bytes') / 1e3, 150],
  ['the same, ms for a tick in Explore', value('suite tick', SUITE) * 1e3, 200],
  ...Object.keys(OVER_LIMIT).map((task) => [`${task}, seconds to refuse under a 1 GB cap`, value(task, 1), 5]),
]);
results.save(out, { recipe: 'npm run bench:data: generated inputs, one command at a time, in interleaved rounds' });
