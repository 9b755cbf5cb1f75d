// One long history, stored in each of the ways that a hub can hold it. All of it is invented, and the same on every run.
import { execFileSync } from 'node:child_process';
import { randomLcg, randomNormal } from 'd3-random';
import { perfhubCommand, writeFile } from '../support/files.js';
import { writeStudy } from './large.js';

const BENCHMARKS = 200;
/** The one that the run to judge makes twice as slow. */
export const SLOWED = 'suite_0::benchmark_7';

/** A run every six hours on a noisy machine. Each benchmark has a step of its own, and the machine has one. */
function invent(count) {
  const random = randomLcg(0.42);
  const normal = randomNormal.source(random)(0, 1);
  const benchmarks = Array.from({ length: BENCHMARKS }, (_, index) => ({
    name: `suite_${Math.floor(index / 20)}::benchmark_${index}`,
    level: 10 ** (3 + 5 * random()),
    stepsAt: Math.floor(0.9 * count * random()),
  }));
  return Array.from({ length: count + 1 }, (_, run) => {
    const machine = Math.exp(0.05 * normal()) * (run < count / 2 ? 1.3 : 1);
    const timeOf = ({ level, stepsAt }) =>
      Math.round(level * machine * Math.exp(0.03 * normal()) * (run < stepsAt ? 1 : 1.5));
    return {
      commit: Array.from({ length: 40 }, () => Math.floor(16 * random()).toString(16)).join(''),
      date: new Date(Date.UTC(2020, 0, 1, 6 * run)),
      times: benchmarks.map((benchmark) => [benchmark.name, timeOf(benchmark)]),
    };
  });
}

const rows = ({ times }, start = '') => times.map(([name, time]) => `${start}${name},${time}\n`).join('');

function writeByHand(folder, yaml) {
  writeFile(folder, 'data/large.yaml', yaml);
  writeStudy(folder, 'kind: history, facet: scenario_id, y: time_ns');
}

const LAYOUTS = {
  'a file a run'(folder, runs) {
    for (const run of runs) {
      writeFile(folder, `data/large/${run.commit}.csv`, `scenario_id,time_ns\n${rows(run)}`);
      writeFile(folder, `data/large/${run.commit}.yaml`, `date: ${run.date.toISOString()}\ncommit: "${run.commit}"\n`);
    }
    writeByHand(folder, 'published: latest\n');
  },
  'one file'(folder, runs) {
    const all = runs.map((run) => rows(run, `${run.commit},${run.date.toISOString()},`));
    writeFile(folder, 'data/large.csv', `commit,date,scenario_id,time_ns\n${all.join('')}`);
    writeByHand(folder, 'runs: { by: commit, date: date }\n');
  },
  imported(folder, runs) {
    const large = runs.map(({ commit, date, times }, run) => ({
      commit: { id: commit, message: `Change number ${run}`, url: `https://example.invalid/commit/${commit}` },
      date: date.getTime(),
      tool: 'cargo',
      benches: times.map(([name, value]) => ({ name, value, range: `± ${Math.round(value / 50)}`, unit: 'ns/iter' })),
    }));
    writeFile(folder, 'data.js', `window.BENCHMARK_DATA = ${JSON.stringify({ entries: { large } })}`);
    const [program, ...args] = perfhubCommand('init', '--from', 'data.js');
    execFileSync(program, args, { cwd: folder });
  },
};

/** Each writes a hub with so many runs, and beside it `new.csv`, a run with one regression. */
export const HISTORIES = Object.entries(LAYOUTS).map(([layout, write]) => [
  layout,
  (folder, count) => {
    const runs = invent(count);
    const times = runs.pop().times.map(([name, time]) => [name, name === SLOWED ? 2 * time : time]);
    write(folder, runs);
    writeFile(folder, 'new.csv', `scenario_id,time_ns\n${rows({ times })}`);
  },
]);
