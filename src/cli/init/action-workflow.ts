import { join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { wayTo } from '../../load/paths.ts';
import { repositoryOf, type Workflow } from './workflow.ts';

/** The action's address, as `uses` takes it. */
export function parseAction(typed: string): string {
  if (/^(?:[\w.-]+\/[\w./-]+@[\w./-]+|\.\/[\w./-]*)$/.test(typed)) return typed;
  throw new InvalidArgumentError('Name the repository that holds perfhub, as OWNER/perfhub@REF.');
}

/** A YAML string that a workflow takes as it is, since it would work out an expression even within quotes. */
const literal = (text: string): string => JSON.stringify(text.replaceAll('${{', () => `\${{ '\${{' }}`));

const ON_MAIN = "github.ref == format('refs/heads/{0}', github.event.repository.default_branch)";

const benchmarkJob = (action: string, hub: string, id: string, data: string): string => `  ${id}:
    name: ${literal(`Measure ${data}`)}
    if: github.event_name == 'pull_request' || ${ON_MAIN}
    runs-on: ubuntu-latest
    permissions:
      contents: write # to record a run
      pull-requests: write # to comment
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # Put your benchmark's command in place of the first part.
      - run: ./benchmark.sh | tee results.txt
        shell: bash
      - uses: ${action}
        if: \${{ !cancelled() }} # A benchmark that fails still gets a report.
        with:
          hub: ${literal(hub)}
          data: ${literal(data)}
          results: results.txt
`;

const pagesJob = (action: string, hub: string, needs: string[]): string => `
  # Once, in the repository's Settings > Pages, set the source to "GitHub Actions".
  publish:
    needs: [${needs.join(', ')}]
    if: \${{ !cancelled() && ${ON_MAIN} }}
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.perfhub.outputs.page-url }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: \${{ github.ref }} # The branch's tip, with the run that was just recorded.
          persist-credentials: false
      - uses: ${action}
        id: perfhub
        with:
          mode: pages
          hub: ${literal(hub)}
`;

/** A workflow that gates pull requests and records the default branch, and with `pages` publishes the hub too. */
export function actionWorkflow(root: string, action: string, datasets: string[], pages: boolean): Workflow {
  const repository = repositoryOf(root);
  const hub = wayTo(repository, root);
  const head = `# Judges each pull request by the history of its benchmarks, and adds a run for each push to the default branch.
name: Performance

on: [push, pull_request]

permissions:
  contents: read

jobs:
`;
  // In one job, the first dataset to fail would mark the results of the others as incomplete.
  const idOf = (index: number): string => (datasets.length > 1 ? `benchmark-${index + 1}` : 'benchmark');
  const jobs = datasets.map((data, index) => benchmarkJob(action, hub, idOf(index), data));
  const needs = [...datasets.keys()].map(idOf);
  return {
    file: {
      path: join(repository, '.github/workflows/perfhub.yml'),
      content: head + jobs.join('\n') + (pages ? pagesJob(action, hub, needs) : ''),
    },
    steps: [
      "In .github/workflows/perfhub.yml, put your benchmark's command in place of ./benchmark.sh.",
      ...(pages ? ['In the Settings > Pages of the repository, set the source to "GitHub Actions".'] : []),
    ],
  };
}
