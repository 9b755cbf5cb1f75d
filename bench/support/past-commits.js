// Earlier commits of this repository, ready to run.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, REPOSITORY } from './files.js';

/** What a commit must touch to count, and what it takes to compile one. */
const PRODUCT = ['src', 'bin', 'scripts', 'package.json', 'package-lock.json'];
const COMPILED = ['bin', 'lib', 'package.json', 'package-lock.json'];

const git = (...args) => execFileSync('git', args, { cwd: REPOSITORY, maxBuffer: 2 ** 28 });
const lockOf = (folder) => JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages;

/** The commits that changed the product, oldest first. `number` counts them from 1. */
export const productCommits = () =>
  String(git('log', '--reverse', '--first-parent', '--format=%H%x00%cI%x00%s', '--', ...PRODUCT))
    .trim()
    .split('\n')
    .map((line, index) => {
      const [commit, date, subject] = line.split('\0');
      return { number: index + 1, commit, date, subject };
    });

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

/** A link for each package. With one for them all, the commits would overwrite each other's bytecode in `.cache`. */
function linkPackages(folder) {
  const packages = packagesFor(folder);
  mkdirSync(join(folder, 'node_modules'));
  for (const name of readdirSync(packages).filter((entry) => !entry.startsWith('.')))
    symlinkSync(join(packages, name), join(folder, 'node_modules', name));
}

function copyCompiled(from, to) {
  for (const path of COMPILED) cpSync(join(from, path), join(to, path), { recursive: true });
}

/** Puts a commit into a new `folder`, compiled once and then taken from the cache. False if it does not compile. */
export function checkOut(commit, folder) {
  const cached = join(CACHE, 'compiled', commit);
  mkdirSync(folder);
  if (existsSync(cached)) {
    copyCompiled(cached, folder);
    linkPackages(folder);
  } else {
    execFileSync('tar', ['-x', '-C', folder], { input: git('archive', commit, '--', ...PRODUCT, 'tsconfig.json') });
    linkPackages(folder);
    if (spawnSync(process.execPath, ['scripts/build.js'], { cwd: folder }).status !== 0) return false;
    copyCompiled(folder, `${cached}.partial`);
    renameSync(`${cached}.partial`, cached);
  }
  return true;
}
