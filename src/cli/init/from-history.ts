import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { DatasetView } from '../../analysis/data/dataset-view.ts';
import type { Metric } from '../../analysis/figure.ts';
import { benchmarksOf } from '../../analysis/history/benchmarks.ts';
import { uniqueBy } from '../../base/collections.ts';
import { type Diagnostic, isError, Problem, warning } from '../../base/diagnostics.ts';
import { countOf, quote } from '../../base/text.ts';
import type { DataJs } from '../../importers/data-js/read.ts';
import { DEFAULT_KEY } from '../../importers/imported.ts';
import { loadHub } from '../../load/hub.ts';
import { filesIn } from '../../site/build/manifest.ts';
import { withScratch } from '../../site/build/scratch.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import { suitesOf } from '../store/import-history.ts';
import { checkedName, freeRunId } from '../store/names.ts';
import { saveHistory } from '../store/save-history.ts';
import { CONFIG_FILE, type HubFiles } from './hub-files.ts';
import { plainName } from './plain-name.ts';

/** More would make the page heavy. */
const MAX_FIGURES = 4;

export interface DraftedHistory {
  files: HubFiles;
  datasets: string[];
  report: string[];
  warnings: Diagnostic[];
}

/** What was measured in any run. A setting such as GOMAXPROCS is a number too. */
const measuresIn = (data: DatasetView, settings: Set<string>): Metric[] =>
  uniqueBy(
    benchmarksOf(data).scenarios.flatMap(({ view }) => data.measures(view)),
    ({ name }) => name,
  ).filter(({ name }) => !settings.has(name));

function studyOf(suite: string, data: string, metrics: Metric[]): string {
  const figures = Object.fromEntries(
    metrics.map(({ name }, at) => [
      plainName(name) ?? `measure-${at + 1}`,
      { kind: 'history', facet: DEFAULT_KEY, y: name },
    ]),
  );
  const question = 'Which commits changed these benchmarks for good?';
  return `---\n${stringify({ title: suite, question, varied: 'The commit.', data, figures })}---\n`;
}

async function draftIn(
  scratch: string,
  history: DataJs,
  file: string,
  wanted: { suite?: string | undefined; data?: string | undefined },
): Promise<DraftedHistory> {
  const suites = suitesOf(history, wanted.suite);
  const write = fileWriter(scratch);
  const warnings: Diagnostic[] = [];
  const settings = new Set<string>();
  const titles = new Map<string, string>();
  for (const [suite, read] of suites) {
    const own = suites.size > 1 || wanted.data === undefined ? (plainName(suite) ?? 'benchmarks') : [];
    const name = checkedName(freeRunId([wanted.data ?? [], own].flat().join('-'), [...titles.keys()]), 'dataset');
    titles.set(name, suite);
    write(`data/${name}.yaml`, stringify({ title: suite.trim() || name }));
    const runs = read(DEFAULT_KEY, warnings);
    for (const setting of runs.flatMap((run) => run.settings ?? [])) settings.add(setting);
    await saveHistory(scratch, name, runs);
  }

  const { datasets, diagnostics } = loadHub(scratch);
  if (diagnostics.some(isError)) throw new Problem(...diagnostics.map((one) => ({ ...one, file, line: 1 })));
  const project = /^https?:\/\/[^/]+\/[^/]+\/([^/]+?)\/?$/.exec(history.repository)?.[1];
  const files: HubFiles = new Map([
    [CONFIG_FILE, stringify({ title: project ? `${project} benchmarks` : 'Benchmarks' })],
  ]);
  const report = [...datasets].map(([name, dataset]) => {
    const [suite, data] = [titles.get(name)?.trim() || name, new DatasetView(dataset, [])];
    const metrics = measuresIn(data, settings);
    files.set(`content/studies/${name}.mdx`, studyOf(suite, name, metrics.slice(0, MAX_FIGURES)));
    for (const { name: column } of metrics.filter(({ better }) => !better)) {
      const message = `Nothing says which way ${quote(column)} is better in ${quote(suite)}, so no gate will judge it.`;
      warnings.push(warning('no-direction', { file, line: 1 }, message, `Declare "better" in data/${name}.yaml.`));
    }
    const size = `${countOf(dataset.runs.length, 'run')} of ${countOf(benchmarksOf(data).scenarios.length, 'benchmark')}`;
    return `The suite ${quote(suite)} has ${size}, and becomes the dataset ${quote(name)}.`;
  });
  for (const path of filesIn(scratch).sort()) files.set(path, readFileSync(join(scratch, path), 'utf8'));
  return { files, datasets: [...datasets.keys()], report, warnings };
}

/** A hub for the history of github-action-benchmark: a dataset and a study for each suite. */
export const draftHistory = (
  history: DataJs,
  file: string,
  wanted: Parameters<typeof draftIn>[3],
): Promise<DraftedHistory> =>
  withScratch(mkdtempSync(join(tmpdir(), 'perfhub-init-')), (scratch) => draftIn(scratch, history, file, wanted));
