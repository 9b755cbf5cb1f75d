import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fromHtml } from 'hast-util-from-html';
import { applyChanges, changesTo } from '../../src/cli/sync/changes.ts';
import { readSyncedFiles } from '../../src/load/synced/files.ts';
import { type Files, readText, tempHub } from '../support/hub.ts';

/** Invented: five rounds each, with medians of 2, 5 and 24 seconds. */
export const RESULTS = `tool,time_s\n${[-0.2, -0.1, 0, 0.1, 0.2]
  .map((noise) => `grep,${24 + noise}\nours,${2 + noise}\nag,${5 + noise}\n`)
  .join('')}`;

export const CLOSE = '<!-- /perfhub -->';
export const region = (tag: string, inside = ''): string => `<!-- perfhub: ${tag} -->${inside}${CLOSE}`;
export const figure = (props = ''): string =>
  region(`<Figure id="speed" data="results.csv" x="tool" y="time_s" ${props} />`, '\n');
export const HIDDEN = `${figure('show="none"')}\n\n`;

/** Does what `perfhub sync` does, in this process. */
export async function syncIn(root: string, files = ['README.md'], assets?: string) {
  const problems = [];
  const changes = await changesTo(root, readSyncedFiles(root, files, problems), problems, assets && join(root, assets));
  const found = changes.diagnostics.map(({ line, code }) => `${line} ${code}`);
  if (!changes.diagnostics.some(({ severity }) => severity === 'error')) applyChanges(changes);
  return { ...changes, root, found, text: readText(root, files[0]) };
}

export const synced = (readme: string | Uint8Array, files: Files = {}) =>
  syncIn(tempHub({ 'README.md': readme, 'results.csv': RESULTS, ...files }));

const cmark = (input: string) =>
  spawnSync('cmark-gfm', ['--unsafe', '-e', 'table', '-e', 'strikethrough', '-e', 'autolink'], {
    input,
    encoding: 'utf8',
  });

export const lacksCmark = cmark('').error !== undefined && !process.env.PERFHUB_REQUIRE_CMARK;

/** The page as GitHub's own parser makes it. */
export const rendered = (markdown: string) => fromHtml(cmark(markdown).stdout, { fragment: true });
