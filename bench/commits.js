// Times `check` and `build` at perfhub's own latest commits, on one workload. docs/benchmarks.md has the method.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { perfhub } from './sites/perfhub.js';
import { CACHE, REPOSITORY, scratchFolder } from './support/files.js';
import { measure } from './support/measure.js';
import { readOptions } from './support/options.js';
import { Results } from './support/results.js';
import { inventStudies } from './support/workload.js';

const TASKS = ['check', 'build'];
/** What a commit must touch to count, and what it takes to run one. */
const PRODUCT = ['src', 'bin', 'scripts', 'package.json', 'package-lock.json'];
const COMPILED = ['bin', 'lib', 'package.json', 'package-lock.json'];

const options = readOptions({ commits: [40], every: [1], studies: [20] }, { rounds: 3 });
const [[wanted], [every], [size]] = [options.commits, options.every, options.studies];
const scratch = scratchFolder(options.keep);
const git = (...args) => execFileSync('git', args, { cwd: REPOSITORY, maxBuffer: 2 ** 28 });
const lockOf = (folder) => JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages;

/** This checkout's packages where they hold all that a commit locks, else that commit's own, installed once. */
function packagesFor(folder) {
  const [own, here] = [lockOf(folder), lockOf(REPOSITORY)];
  const needed = Object.entries(own).filter(([path, { dev }]) => path && (!dev || path.endsWith('/esbuild')));
  if (needed.every(([path, { version }]) => here[path]?.version === version)) return join(REPOSITORY, 'node_modules');
  const versions = JSON.stringify(needed.map(([path, { version }]) => [path, version]));
  const cached = join(CACHE, 'commits', createHash('sha256').update(versions).digest('hex').slice(0, 12));
  if (!existsSync(join(cached, 'node_modules/.package-lock.json'))) {
    for (const file of ['package.json', 'package-lock.json']) cpSync(join(folder, file), join(cached, file));
    execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: cached });
  }
  return join(cached, 'node_modules');
}

const studies = inventStudies(size);
const hub = join(scratch, 'hub');
perfhub.write(hub, studies);

const works = (cwd, ...args) => spawnSync(process.execPath, args, { cwd }).status === 0;
const copyCompiled = (from, to) => {
  for (const path of COMPILED) cpSync(join(from, path), join(to, path), { recursive: true });
};

/** Puts a commit into `folder`, compiled once and then taken from the cache. False if it does not compile. */
function compile(commit, folder) {
  const cached = join(CACHE, 'compiled', commit);
  const isCached = existsSync(cached);
  if (isCached) copyCompiled(cached, folder);
  else execFileSync('tar', ['-x', '-C', folder], { input: git('archive', commit, '--', ...PRODUCT, 'tsconfig.json') });
  symlinkSync(packagesFor(folder), join(folder, 'node_modules'));
  if (isCached) return true;
  if (!works(folder, 'scripts/build.js')) return false;
  copyCompiled(folder, `${cached}.partial`);
  renameSync(`${cached}.partial`, cached);
  return true;
}

/** A commit's command. Null if it does not compile, or refuses the workload. That check is the warm-up, too. */
function commandAt(commit) {
  const folder = join(scratch, commit);
  mkdirSync(folder);
  const bin = join(folder, 'bin/perfhub.js');
  return compile(commit, folder) && works(hub, bin, 'check') ? [process.execPath, bin] : null;
}

const log = String(git('log', '--first-parent', '--format=%H%x00%cI%x00%s', '--', ...PRODUCT))
  .trim()
  .split('\n');
const commits = [];
// Counted from the first commit, the choice stays the same as the history grows. The newest is always among it.
for (const line of log.filter((_, index) => index === 0 || (log.length - index) % every === 0)) {
  if (commits.length === wanted) break;
  const [commit, date, subject] = line.split('\0');
  const command = commandAt(commit);
  if (command) commits.unshift({ commit, date, subject, command });
  else console.error(`${commit.slice(0, 7)} is left out: it does not compile, or refuses the workload.`);
}
if (commits.length < wanted) throw new Error(`Only ${commits.length} commits can be measured. Lower --every.`);

const results = new Results('own-history', ['run', 'scenario_id']);
const shuffle = shuffler(randomLcg(0.42));
for (let round = 0; round < options.rounds; round++) {
  // In the order of the commits, a machine that slows down for a while would pass for a step.
  for (const { commit, date, subject, command } of shuffle([...commits])) {
    for (const task of TASKS) {
      const about = { date, commit, commit_subject: subject };
      results.add({ run: commit.slice(0, 7), scenario_id: task }, await measure([...command, task], hub), about);
    }
    if (!existsSync(join(hub, perfhub.pageOf(studies.at(-1))))) throw new Error(`${commit} left out a page.`);
    renameSync(join(hub, 'dist'), join(mkdtempSync(join(scratch, 'built-')), 'files'));
  }
}

// Commits of one second keep the order of the file.
const position = new Map(commits.map(({ commit }, index) => [commit, index]));
results.rows.sort((a, b) => position.get(a.commit) - position.get(b.commit));
const which = every === 1 ? 'every commit' : `one in ${every} of the commits`;
results.save(options.out, {
  recipe: `npm run bench:commits: ${size} generated studies, at ${which} that changed the product, in shuffled rounds`,
});
