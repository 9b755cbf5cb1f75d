import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { actionWorkflow } from '../../src/cli/init/action-workflow.ts';
import { pagesWorkflow } from '../../src/cli/init/workflow.ts';
import { listFiles, readText, repository, tempHub, writeFiles } from '../support/hub.ts';
import { action, git } from './runner.ts';

const actionlint = process.env.PERFHUB_ACTIONLINT ?? 'actionlint';
const isSkipped = spawnSync(actionlint, ['-version']).status !== 0 && !process.env.PERFHUB_REQUIRE_ACTIONLINT;
if (isSkipped) process.stderr.write("Skipped the workflows' lint: put actionlint on PATH, or in PERFHUB_ACTIONLINT.\n");

/** actionlint reads an action's inputs and outputs but not its steps, so these stand in a workflow too. */
const stepsAsWorkflow = JSON.stringify(
  {
    on: {
      workflow_call: {
        inputs: Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: 'string' }])),
      },
    },
    jobs: { steps: { 'runs-on': 'ubuntu-latest', steps: action.runs.steps } },
  },
  null,
  2,
);

test.skipIf(isSkipped)("the action, the workflows of init and the manual's pass actionlint", () => {
  const cwd = tempHub({ 'action.yml': readText(repository, 'action.yml') });
  git(cwd, 'init');
  const manual = listFiles(`${repository}/docs`)
    .filter((page) => page.endsWith('.md'))
    .map((page) => readText(repository, 'docs', page));
  const shown = [...manual.join('\n').matchAll(/^```yaml.*\n(name: [\s\S]*?)^```/gm)]
    .map(([, text]) => text)
    .filter((text) => text.includes('\njobs:'));
  const workflows = [
    stepsAsWorkflow,
    pagesWorkflow(`${cwd}/perf`).file.content,
    actionWorkflow(`${cwd}/my "perf"`, './', ['a', `$\{{ b }}`], true).file.content,
    ...shown.map((text) => text.replaceAll('OWNER/perfhub@REF', './')),
  ];
  writeFiles(cwd, Object.fromEntries(workflows.map((text, at) => [`.github/workflows/${at}.yml`, text])));
  expect(shown.length).toBeGreaterThan(0);
  expect(spawnSync(actionlint, ['-no-color'], { cwd, encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});
