import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, tempFolder, writeFiles } from '../support/hub.ts';

const HISTORY = {
  'data/parser.yaml': 'runs: { by: commit }\n',
  'data/parser.csv': 'commit,scenario_id,time_ms\n3f2a9c1,parse,12\nb81d07e,parse,13\n',
  'data/once.csv': 'codec,time_ms\nflat,9\n',
};

test.each([
  ['only data', HISTORY],
  ['pages too', { ...HISTORY, 'content/hub.yaml': 'title: Ours\n' }],
])('a workflow continues the history of a hub with %s, and nothing else is written', async (_, files) => {
  const cwd = tempFolder();
  writeFiles(cwd, files);
  expect(await runCli(['init', '--github-action', 'acme/perfhub@v1'], { cwd })).toMatchObject({ status: 0 });
  const workflow = '.github/workflows/perfhub.yml';
  expect(listFiles(cwd).sort()).toEqual([workflow, ...Object.keys(files)].sort());
  const jobs = Object.values(parse(readText(cwd, workflow)).jobs);
  expect(jobs.map(({ steps }) => steps.at(-1).with.data)).toEqual(['parser']);
});
