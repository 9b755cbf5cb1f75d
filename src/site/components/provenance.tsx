import type { VNode } from 'preact';
import { countOf } from '../../base/text.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import { runFile } from '../../model/routes.ts';
import { usePage } from '../context.ts';
import { commaSeparated, Facts, Link } from './elements.tsx';
import { Snippet } from './snippet.tsx';

const MAX_RUNS_NAMED = 6;

export const datasetTitle = (dataset: Dataset): string => dataset.spec.title ?? dataset.name;

export const DatasetLink = ({ dataset }: { dataset: Dataset }): VNode => (
  <Link to={{ title: datasetTitle(dataset), route: dataset.route }} />
);

export function RunDownload({ dataset, run, label = run.id }: { dataset: Dataset; run: Run; label?: string }): VNode {
  return (
    <a href={usePage().href(runFile(dataset, run.id))} download>
      {label}
    </a>
  );
}

/** One line on where a figure's numbers come from. */
export function Credit({ dataset, runs }: { dataset: Dataset; runs: Run[] }): VNode {
  const sources = new Set(runs.flatMap((run) => dataset.spec.source ?? run.meta.source ?? []));
  const hosts = new Set(runs.map((run) => run.meta.host));
  const [host] = hosts.size === 1 ? hosts : [];
  return (
    <p class="credit">
      Data: <DatasetLink dataset={dataset} />,{' '}
      {runs.length > MAX_RUNS_NAMED
        ? countOf(runs.length, 'run')
        : `${runs.length === 1 ? 'run' : 'runs'} ${runs.map((run) => run.id).join(', ')}`}
      {host && `, on ${host}`}.{' '}
      {sources.size > 0 && [
        'Source: ',
        commaSeparated([...sources].slice(0, MAX_RUNS_NAMED).map((text) => <Snippet text={text} />)),
      ]}
    </p>
  );
}

/** All that is known of how a run was measured. */
export function RunFacts({ dataset, run }: { dataset: Dataset; run: Run }): VNode {
  const { date, host, cpu, commit, recipe, tool, source = dataset.spec.source, notes } = run.meta;
  return (
    <Facts
      facts={[
        ['Run', <RunDownload dataset={dataset} run={run} label={`${run.id} (CSV)`} />],
        ['Date', date],
        ['Host', host],
        ['Processor', cpu],
        ['Commit', commit && <code>{commit}</code>],
        ['Recipe', recipe],
        ['Tool', tool],
        ['Source', source && <Snippet text={source} />],
        [
          'Notes',
          notes.length > 0 &&
            notes.map((text) => (
              <p>
                <Snippet text={text} />
              </p>
            )),
        ],
      ]}
    />
  );
}
