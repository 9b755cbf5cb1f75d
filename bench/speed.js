// Times cold builds of one workload by perfhub and by its rivals. docs/benchmarks.md has the method.
import { existsSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { group } from 'd3-array';
import { mkdocs, mkdocsPruned } from './sites/mkdocs.js';
import { editsOf, perfhub, perfhubAstro, perfhubScenarios } from './sites/perfhub.js';
import { starlight } from './sites/starlight.js';
import { timeEdits } from './support/dev-edits.js';
import { perfhubCommand, scratchFolder } from './support/files.js';
import { emptyCache, measure } from './support/measure.js';
import { readOptions } from './support/options.js';
import { Results } from './support/results.js';
import { inventStudies } from './support/workload.js';

const BUILDERS = {
  perfhub,
  'perfhub-scenarios': perfhubScenarios,
  'perfhub-astro': perfhubAstro,
  mkdocs,
  'mkdocs-pruned': mkdocsPruned,
  starlight,
};
/** A build that takes longer gets two rounds at most, so that a whole run stays short. */
const SLOW_SECONDS = 25;
/** A quicker one is first run untimed, since reading its program from the disk would be much of its time. */
const QUICK_SECONDS = 4;

const { sizes, tools, rounds, out, keep } = readOptions({
  sizes: [10, 100, 1000],
  tools: [...Object.keys(BUILDERS), 'check', 'rebuild', 'dev'],
});
const builders = Object.entries(BUILDERS).filter(([name]) => tools.includes(name));
const versions = [...new Set(builders.flatMap(([, builder]) => builder.install?.() ?? []))];
const scratch = scratchFolder(keep);
const results = new Results('build-speed', ['task', 'studies']);

function record(task, studies, measured) {
  results.add({ task, studies }, measured, { time_per_study_s: Number((measured.seconds / studies).toPrecision(5)) });
}

/** A tool that left out part of the work must not win by it. */
function checkSite(folder, builder, study) {
  const page = readFileSync(join(folder, builder.pageOf(study)), 'utf8');
  const [baseline, , , sharded] = study.figures[1].rows;
  const ratio = `${(sharded.throughput_qps / baseline.throughput_qps).toFixed(1)}×`;
  const missing = ['<table', 'Download CSV', 'Sharding wins', ratio].filter((text) => !page.includes(text));
  if (!existsSync(join(folder, builder.searchIndex))) missing.push('a search index');
  if (missing.length > 0) throw new Error(`The site in ${folder} lacks ${missing.join(' and ')}.`);
}

async function coldBuild(folder, builder, studies) {
  const measured = await measure(builder.command, folder);
  checkSite(folder, builder, studies.at(-1));
  // Moved and not deleted: a disk that has just freed thousands of files would slow the next tool.
  for (const path of builder.leaves.map((name) => join(folder, name)).filter(existsSync))
    renameSync(path, join(mkdtempSync(join(scratch, 'built-')), 'files'));
  return measured;
}

/** Builds of a hub that has been built before, each after one new edit. */
function rebuildJobs(hub, studies) {
  const study = studies[Math.floor(studies.length / 2)];
  const cache = emptyCache();
  const build = () => measure(perfhub.command, hub, { cache });
  let isBuilt = false;
  return [...group(editsOf(hub, study, rounds), ({ task }) => task)].map(([task, edits]) => ({
    task: task.replace('edit', 'rebuild'),
    size: studies.length,
    async run() {
      if (!isBuilt) await build();
      isBuilt = true;
      const { file, change, shows } = edits.shift();
      writeFileSync(file, change(readFileSync(file, 'utf8')));
      const measured = await build();
      checkSite(hub, perfhub, studies.at(-1));
      if (!readFileSync(join(hub, perfhub.pageOf(study)), 'utf8').includes(shows))
        throw new Error(`The site in ${hub} does not show the edit.`);
      return measured;
    },
  }));
}

/** Writes the workload of one size for each tool, and returns what there is to time. */
function jobsOf(size) {
  const studies = inventStudies(size);
  const written = (name, builder) => {
    const folder = join(scratch, `${name}-${size}`);
    builder.write(folder, studies);
    return folder;
  };
  const jobs = builders.map(([task, builder]) => {
    const folder = written(task, builder);
    return { task, size, run: () => coldBuild(folder, builder, studies) };
  });
  if (tools.includes('rebuild') && size === Math.max(...sizes))
    jobs.push(...rebuildJobs(written('rebuild', perfhub), studies));
  if (tools.includes('check')) {
    const hub = written('check', perfhub);
    jobs.push({ task: 'check', size, run: () => measure(perfhubCommand('check', '--strict'), hub) });
  }
  return jobs;
}

async function timeDev(size) {
  const studies = inventStudies(size);
  const study = studies[Math.floor(size / 2)];
  const hub = join(scratch, 'dev');
  perfhub.write(hub, studies);
  for await (const edit of timeEdits(hub, `studies/${study.id}/`, editsOf(hub, study, rounds)))
    record(edit.task, size, edit);
}

const jobs = sizes.flatMap(jobsOf);
for (let round = 0; round < rounds; round++) {
  // Every other round runs backwards, so that a machine that drifts favours no tool.
  for (const { task, size, run } of round % 2 === 0 ? jobs : jobs.toReversed()) {
    const seconds = results.median({ task, studies: size });
    if (size <= 100 && !task.startsWith('rebuild') && (seconds ?? 0) < QUICK_SECONDS) await run();
    if (round < 2 || seconds < SLOW_SECONDS) record(task, size, await run());
  }
}
if (tools.includes('dev')) await timeDev(Math.max(...sizes));

const time = (task, studies) => results.median({ task, studies });
const megabytes = (task) => results.median({ task, studies: 1000 }, 'peak_memory_bytes') / 1e6;
results.print([
  ['perfhub / mkdocs-pruned, 1,000 studies', time('perfhub', 1000) / time('mkdocs-pruned', 1000), 0.8],
  ['perfhub, MB for 1,000 studies', megabytes('perfhub'), 450],
  ['perfhub / mkdocs, 100 studies', time('perfhub', 100) / time('mkdocs', 100), 1],
  ['perfhub / mkdocs, 10 studies', time('perfhub', 10) / time('mkdocs', 10), 1],
  ...['rebuild page', 'rebuild CSV'].map((task) => [
    `${task} / perfhub, 1,000 studies`,
    time(task, 1000) / time('perfhub', 1000),
    0.3,
  ]),
  ['perfhub-scenarios, MB for 1,000 studies', megabytes('perfhub-scenarios'), 700],
  ...['perfhub', 'perfhub-scenarios'].flatMap((task) => [
    [`${task} / mkdocs, 1,000 studies`, time(task, 1000) / time('mkdocs', 1000), 0.6],
    [`${task}, 1,000 / 100 studies`, time(task, 1000) / time(task, 100), 10],
    [`${task} / starlight, 100 studies`, time(task, 100) / time('starlight', 100), 0.6],
  ]),
  ['check / mkdocs, 100 studies', time('check', 100) / time('mkdocs', 100), 1],
  ['check / mkdocs-pruned, 100 studies', time('check', 100) / time('mkdocs-pruned', 100), 1],
  ['dev, seconds to show an edited page, 1,000 studies', time('edit page', 1000), 1],
  ['dev, seconds to show an edited CSV, 1,000 studies', time('edit CSV', 1000), 1],
]);
results.save(out, {
  tools: versions,
  recipe: 'npm run bench: cold builds of generated studies, one at a time, in interleaved rounds',
});
