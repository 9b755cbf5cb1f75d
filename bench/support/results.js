import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { median } from 'd3-array';
import { CACHE, REPOSITORY, toCsv, writeFile } from './files.js';

export const RESULTS = join(CACHE, 'results');

const git = (...args) => execFileSync('git', args, { cwd: REPOSITORY, encoding: 'utf8' }).trim();
const isLike = (pattern) => (row) => Object.entries(pattern).every(([key, value]) => row[key] === value);

/** The measurements of one run: a row a round, with `parameters` naming what was measured. */
export class Results {
  rows = [];
  #load = loadavg()[0];

  constructor(name, parameters) {
    this.name = name;
    this.parameters = parameters;
  }

  add(parameters, { seconds, bytes }, more = {}) {
    this.rows.push({ ...parameters, time_s: Number(seconds.toFixed(4)), peak_memory_bytes: bytes, ...more });
    console.error(`${Object.values(parameters).join(', ')}: ${seconds.toFixed(2)} s`);
  }

  /** Undefined if nothing like `pattern` was measured. */
  median(pattern, column = 'time_s') {
    return median(this.rows.filter(isLike(pattern)), (row) => row[column] || undefined);
  }

  /** Prints the medians, and each target as `[what, value, limit]`. */
  print(targets) {
    const scenarios = new Map(
      this.rows
        .map((row) => Object.fromEntries(this.parameters.map((key) => [key, row[key]])))
        .map((scenario) => [JSON.stringify(scenario), scenario]),
    );
    console.table(
      [...scenarios.values()].map((scenario) => ({
        ...scenario,
        rounds: this.rows.filter(isLike(scenario)).length,
        seconds: Number(this.median(scenario).toFixed(2)),
        MB: Math.round(this.median(scenario, 'peak_memory_bytes') / 1e6),
      })),
    );
    for (const [what, value, limit] of targets) {
      if (!Number.isFinite(value)) console.log(`not run  ${what}`);
      else
        console.log(
          `${value <= limit ? 'met   ' : 'MISSED'}   ${what}: ${Number(value.toPrecision(3))} (limit ${limit})`,
        );
    }
  }

  /** Writes the rows as CSV, and beside them what a run's YAML says. */
  save(folder, { tools = [], recipe, notes = `The load average was ${this.#load.toFixed(1)} at the start.` }) {
    const isChanged = git('status', '--porcelain', '--', 'src', 'bin', 'bench', 'scripts') !== '';
    const meta = {
      date: new Date().toISOString().slice(0, 10),
      host: `${type()} ${process.arch}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`,
      cpu: cpus()[0]?.model,
      commit: `${git('rev-parse', '--short', 'HEAD')}${isChanged ? ', with changes' : ''}`,
      tool: [`node ${process.versions.node}`, ...tools].join(', '),
      recipe,
      notes,
    };
    writeFile(folder, `${this.name}.csv`, toCsv(this.rows));
    writeFile(folder, `${this.name}.json`, `${JSON.stringify(meta, null, 2)}\n`);
    console.log(`\nWrote ${join(folder, this.name)}.csv. "npm run bench:record" takes it into the hub.`);
  }
}
