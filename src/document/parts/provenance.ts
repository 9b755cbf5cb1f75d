import { unique } from '../../base/collections.ts';
import { countOf } from '../../base/text.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import type { Hub } from '../../model/hub.ts';
import { runFile } from '../../model/routes.ts';
import { code, download, facts, joined, link, paragraph } from '../build.ts';
import { type Content, nodesOf } from '../nodes.ts';
import { snippet } from './words.ts';

const MAX_RUNS_NAMED = 6;

export const datasetTitle = (dataset: Dataset): string => dataset.spec.title ?? dataset.name;

export const datasetLink = (dataset: Dataset): Content => link({ title: datasetTitle(dataset), route: dataset.route });

export const runDownload = (dataset: Dataset, run: Run, label = run.id): Content =>
  download(runFile(dataset, run.id), label);

/** Whom these runs are owed to: the dataset's source, and each run's own. */
export const sourcesOf = ({ spec }: Dataset, runs: Run[]): string[] =>
  unique([spec.source, ...runs.map(({ meta }) => meta.source)].flatMap((text) => text ?? []));

/** The licence and the sources, each after a space. */
function attribution(hub: Hub, dataset: Dataset, runs: Run[]): Content {
  const { license } = dataset.spec;
  const sources = sourcesOf(dataset, runs).slice(0, MAX_RUNS_NAMED);
  return [
    license && ` Licence: ${license}.`,
    sources.length > 0 && [' Source: ', joined(sources.map((text) => snippet(hub, text)))],
  ];
}

/** One line on where a figure's numbers come from. */
export function credit(hub: Hub, dataset: Dataset, runs: Run[]): Content {
  const hosts = unique(runs.map(({ meta }) => meta.host));
  const named = `${runs.length === 1 ? 'run' : 'runs'} ${runs.map(({ id }) => id).join(', ')}`;
  const data = [
    ['Data: ', datasetLink(dataset), `, ${runs.length > MAX_RUNS_NAMED ? countOf(runs.length, 'run') : named}`],
    hosts.length === 1 && hosts[0] && `, on ${hosts[0]}`,
    '.',
  ];
  return [data, attribution(hub, dataset, runs)];
}

/** The same for a file outside a hub, whose name alone would tell a reader nothing. */
export function creditInPlace(hub: Hub, dataset: Dataset, runs: Run[]): Content {
  const owed = attribution(hub, dataset, runs);
  const [host, ...others] = unique(runs.map(({ meta }) => meta.host));
  const parts = [host && others.length === 0 && `Measured on ${host}.`, owed];
  return nodesOf(parts).length > 0 && parts;
}

/** All that is known of how the published run was measured. */
export function runFacts(hub: Hub, dataset: Dataset): Content {
  const run = dataset.published;
  const { date, host, cpu, commit, recipe, tool, notes } = run.meta;
  return facts({
    Run: [runDownload(dataset, run, `${run.id} (CSV)`)],
    Date: [date],
    Host: [host],
    Processor: [cpu],
    Commit: [commit && code(commit)],
    Recipe: [recipe],
    Tool: [tool],
    Source: sourcesOf(dataset, [run]).map((text) => snippet(hub, text)),
    Notes: [notes.map((text) => paragraph(snippet(hub, text)))],
  });
}
