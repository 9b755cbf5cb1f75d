// Times `check` and `build` over perfhub's own commits, on one workload. docs/benchmarks.md has the method.
import { existsSync, mkdtempSync, renameSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { extent, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { perfhub } from './sites/perfhub.js';
import { canCountCpuTime, measureCpuTime } from './support/cpu-time.js';
import { scratchFolder } from './support/files.js';
import { readOptions } from './support/options.js';
import { commandAt, productCommits } from './support/past-commits.js';
import { Results } from './support/results.js';
import { inventStudies } from './support/workload.js';

const TASKS = ['check', 'build'];
/** The commits that the study names. They are measured whatever `--every` says. */
const NAMED = ['7e99e3d', '4ceae6a', '5a92799'];

const options = readOptions({ every: [5], studies: [20] });
const [[every], [size]] = [options.every, options.studies];
if (!canCountCpuTime()) {
  console.error('"perf stat" does not run here. Install perf, and set kernel.perf_event_paranoid to 2 or less.');
  process.exit(1);
}

const scratch = scratchFolder(options.keep);
const studies = inventStudies(size);
const hub = join(scratch, 'hub');
perfhub.write(hub, studies);

/** Both tasks at one commit, with no earlier output and an empty build cache. Throws if either fails. */
async function measureTasks({ commit, command }) {
  const measured = [];
  for (const task of TASKS) {
    process.env.PERFHUB_CACHE_DIR = mkdtempSync(join(scratch, 'cache-'));
    measured.push({ task, ...(await measureCpuTime([...command, task], hub)) });
  }
  const isWhole = [perfhub.pageOf(studies.at(-1)), perfhub.searchIndex].every((path) => existsSync(join(hub, path)));
  renameSync(join(hub, 'dist'), join(mkdtempSync(join(scratch, 'built-')), 'files'));
  if (!isWhole) throw new Error(`${commit} left out a page or the search index.`);
  return measured;
}

// Counted from the first commit, the choice stays the same as the history grows.
const all = productCommits();
const chosen = all.filter(
  ({ number, commit }) => number % every === 0 || number === all.length || NAMED.includes(commit.slice(0, 7)),
);

const commits = [];
for (const one of chosen) {
  const ready = { ...one, command: commandAt(one.commit, join(scratch, one.commit)) };
  try {
    if (!ready.command) throw new Error(`${one.commit} does not compile.`);
    // The warm-up, which also leaves V8's bytecode where a commit keeps any.
    await measureTasks(ready);
    commits.push(ready);
  } catch (thrown) {
    // The first commits had no working command yet. A later one that fails is a fault.
    if (commits.length > 0) throw thrown;
    console.error(`${one.commit.slice(0, 7)} is left out, since it cannot build the workload yet.`);
  }
}
if (commits.length === 0) throw new Error('No commit can build the workload.');

/** A step may come from any commit since the last that was measured, so a run must not pass for a single one. */
function subjectOf({ number, subject }) {
  const since = number - (commits.findLast((other) => other.number < number)?.number ?? number - 1);
  return since === 1 ? subject : `${since} commits, up to: ${subject}`;
}

const results = new Results('own-history', ['run', 'scenario_id']);
const shuffle = shuffler(randomLcg(0.42));
const loads = [];
for (let round = 0; round < options.rounds; round++) {
  // In the order of the commits, a machine that slows down for a while would pass for a step.
  for (const one of shuffle([...commits])) {
    const about = { date: one.date, commit: one.commit, commit_subject: subjectOf(one) };
    for (const { task, cpuSeconds, ...measured } of await measureTasks(one)) {
      const more = { cpu_time_s: Number(cpuSeconds.toFixed(4)), ...about };
      results.add({ run: one.commit.slice(0, 7), scenario_id: task }, measured, more);
    }
    loads.push(loadavg()[0]);
  }
}

// Commits of one second keep the order of the file.
const numbers = new Map(commits.map(({ commit, number }) => [commit, number]));
results.rows.sort((a, b) => numbers.get(a.commit) - numbers.get(b.commit));
const which = every === 1 ? 'every commit' : `one in ${every} of the commits`;
const [least, most] = extent(loads).map((load) => load.toFixed(1));
results.save(options.out, {
  recipe: `npm run bench:commits: ${size} generated studies, at ${which} that changed the product, in shuffled rounds`,
  notes: `The load average was between ${least} and ${most}, of which the benchmark itself makes about 1.`,
});
