// Times `check` and `build` over perfhub's own commits, on one workload. docs/benchmarks.md has the method.
import { existsSync, mkdtempSync, readdirSync, renameSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { extent, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { perfhub } from './sites/perfhub.js';
import { canCountCpuTime, measureCpuTime } from './support/cpu-time.js';
import { scratchFolder } from './support/files.js';
import { readOptions } from './support/options.js';
import { checkOut, productCommits } from './support/past-commits.js';
import { Results } from './support/results.js';
import { inventStudies } from './support/workload.js';

const TASKS = ['check', 'build'];
/** The commit that added the workload. */
const FIRST = '662f116';
/** Measured whatever `--every` says: the first release, and both sides of the commits that added a cache. */
const NAMED = [FIRST, '7e99e3d', '4ceae6a', '5a92799', 'b3c8707', 'f8493c3'];

const options = readOptions({ every: [4], studies: [20] });
const [[every], [size]] = [options.every, options.studies];
if (!canCountCpuTime()) {
  console.error('"perf stat" does not run here. Install perf, and set kernel.perf_event_paranoid to 2 or less.');
  process.exit(1);
}

const scratch = scratchFolder(options.keep);
const studies = inventStudies(size);
const hub = join(scratch, 'hub');
perfhub.write(hub, studies);

/** One task at one commit, with no earlier output and an empty build cache. Throws if it fails. */
async function measureTask(task, commit) {
  const folder = join(scratch, commit);
  const bytecode = join(folder, 'node_modules/.cache/perfhub-code');
  const kept = () => (existsSync(bytecode) ? readdirSync(bytecode).length : 0);
  const keptBefore = kept();
  const measured = await measureCpuTime([process.execPath, join(folder, 'bin/perfhub.js'), task], hub);
  if (task === 'build') {
    if (![perfhub.pageOf(studies.at(-1)), perfhub.searchIndex].every((path) => existsSync(join(hub, path))))
      throw new Error(`${commit} left out a page or the search index.`);
    renameSync(join(hub, 'dist'), join(mkdtempSync(join(scratch, 'built-')), 'files'));
  }
  // The run that saves V8's bytecode comes once after an installation, so it only warms up.
  return kept() > keptBefore ? measureTask(task, commit) : measured;
}

const all = productCommits();
const first = all.findIndex(({ commit }) => commit.startsWith(FIRST));
if (first < 0) throw new Error(`This clone lacks the commit ${FIRST}. Run "git fetch --unshallow".`);
// Counted from the repository's first commit, the choice stays the same as the history grows.
const chosen = all
  .slice(first)
  .filter(({ number, commit }) => number % every === 0 || number === all.length || NAMED.includes(commit.slice(0, 7)));
const commits = chosen.filter(({ commit }) => checkOut(commit, join(scratch, commit)));
const broken = chosen.filter((one) => !commits.includes(one)).map(({ commit }) => commit.slice(0, 7));
const leftOut = broken.length > 0 ? ` Left out, because they do not compile: ${broken.join(', ')}.` : '';
console.error(`Measuring ${commits.length} commits.${leftOut}`);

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
    for (const task of TASKS) {
      const { cpuSeconds, ...measured } = await measureTask(task, one.commit);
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
  notes: `The load average was between ${least} and ${most}, of which the benchmark itself makes about 1.${leftOut}`,
});
