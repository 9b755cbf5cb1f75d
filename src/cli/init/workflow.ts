import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, nearestWith, wayTo } from '../../load/paths.ts';
import { shownPath } from '../terminal.ts';
import type { NewFile } from './new-files.ts';

const workflowText = (project: string, hub: string): string => `# Publishes the performance hub on GitHub Pages.
# Once, in the repository's Settings > Pages, set the source to "GitHub Actions".
name: Performance hub

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  publish:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    defaults:
      run:
        working-directory: ${JSON.stringify(project)} # its package-lock.json must list perfhub
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/configure-pages@v6
        id: pages
      - run: npm ci
      - run: npx --no-install perfhub build --hub "$HUB" --site "$ORIGIN" --base "$BASE_PATH/" --out "$RUNNER_TEMP/site"
        env:
          HUB: ${JSON.stringify(hub)}
          ORIGIN: \${{ steps.pages.outputs.origin }}
          BASE_PATH: \${{ steps.pages.outputs.base_path }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: \${{ runner.temp }}/site
      - uses: actions/deploy-pages@v5
        id: deploy
`;

/** A workflow at the top of the hub's repository, and what is left to do before it can run. */
export interface Workflow {
  file: NewFile;
  steps: string[];
}

/** Without git yet, the repository will most likely start where the command was run. */
export const repositoryOf = (root: string): string =>
  nearestWith(root, '.git') ?? (isWithin(process.cwd(), root) ? process.cwd() : root);

/** Publishes the hub with the perfhub that the repository's own packages include. */
export function pagesWorkflow(root: string): Workflow {
  const repository = repositoryOf(root);
  const nearest = nearestWith(root, 'package-lock.json') ?? nearestWith(root, 'package.json');
  const project = nearest !== null && isWithin(repository, nearest) ? nearest : repository;
  const lock = join(project, 'package-lock.json');
  const isLocked = existsSync(lock) && readFileSync(lock, 'utf8').includes('"node_modules/perfhub"');
  return {
    file: {
      path: join(repository, '.github/workflows/perfhub-pages.yml'),
      content: workflowText(wayTo(repository, project), wayTo(project, root)),
    },
    steps: [
      ...(isLocked
        ? []
        : [
            `The workflow needs perfhub in ${shownPath(lock)}: install it there from its git address or a committed tarball.`,
          ]),
      'In the Settings > Pages of the repository, set the source to "GitHub Actions".',
    ],
  };
}
