// Takes the last results of the benchmarks into a hub through `perfhub import`, and publishes them.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parseDocument } from 'yaml';
import { perfhubCommand, REPOSITORY } from './support/files.js';
import { RESULTS } from './support/results.js';

const { values } = parseArgs({
  options: { from: { type: 'string', default: RESULTS }, hub: { type: 'string', default: REPOSITORY } },
});

function perfhub(...args) {
  const [program, ...rest] = perfhubCommand(...args, '--hub', values.hub);
  const { status } = spawnSync(program, rest, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

function setKeys(path, keys) {
  const file = join(values.hub, path);
  const document = parseDocument(existsSync(file) ? readFileSync(file, 'utf8') : '');
  for (const [key, value] of Object.entries(keys)) document.set(key, value);
  writeFileSync(file, document.toString({ lineWidth: 0 }));
}

function addRun(name, meta) {
  perfhub('import', join(values.from, `${name}.csv`), '--data', name, '--run', meta.date, '--replace');
  setKeys(`data/${name}/${meta.date}.yaml`, meta);
  setKeys(`data/${name}.yaml`, { published: meta.date });
}

/** All its commits were measured together, so they are replaced together. Each has its own date in the table. */
function replaceHistory(name, { date, commit: _, notes, ...shared }) {
  cpSync(join(values.from, `${name}.csv`), join(values.hub, `data/${name}/history.csv`));
  setKeys(`data/${name}/history.yaml`, { ...shared, notes: [`All commits were measured on ${date}.`, notes] });
  setKeys(`data/${name}.yaml`, { runs: { by: 'run' } });
}

const datasets = ['build-speed', 'large-inputs', 'compressors', 'own-history'].filter((name) =>
  existsSync(join(values.from, `${name}.csv`)),
);
if (datasets.length === 0) {
  console.error(`There are no results in ${values.from}. Run one of the benchmarks first.`);
  process.exit(1);
}
for (const name of datasets) {
  const meta = JSON.parse(readFileSync(join(values.from, `${name}.json`), 'utf8'));
  if (name === 'own-history') replaceHistory(name, meta);
  else addRun(name, meta);
}
perfhub('check');
