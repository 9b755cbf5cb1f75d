import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeComment } from '../../src/cli/action/comment.ts';
import { readJob } from '../../src/cli/action/job.ts';
import { loadHub } from '../../src/load/hub.ts';
import { runCli } from '../support/cli.ts';
import { readText, writeFiles } from '../support/hub.ts';
import { startGitHub, TOKEN } from './github.ts';
import { action, checkOut, git, pullRequest, remoteWith, runAction } from './runner.ts';

const HUB = {
  'perf/data/d.yaml': 'runs: { by: run }\n',
  'perf/data/d/history.csv': `run,date,scenario_id,time_ms\n${Array.from({ length: 12 }, (_, run) => `r${run},2020-01-${10 + run},a,${100 + (run % 3)}\n`).join('')}`,
};
const results = (time: number) => ({ 'out/results.csv': `scenario_id,time_ms\na,${time}\n` });
const INPUTS = { results: 'out/results.csv', data: 'd' };
const ON_PULL = { event: pullRequest() };

async function gitHub(...args) {
  const started = await startGitHub(...args);
  onTestFinished(started.close);
  return started;
}

const timesOn = (remote: string, branch: string) => {
  const copy = checkOut(remote);
  git(copy, 'checkout', branch);
  const { datasets, diagnostics } = loadHub(join(copy, 'perf'));
  expect(diagnostics).toEqual([]);
  return datasets.get('d').runs.map(({ table, meta }) => ({ ...meta, time: table.columns[1].values[0] }));
};

test('no input is spliced into a script, and every one is used', () => {
  const { steps } = action.runs;
  expect(steps.map(({ run }) => run ?? '').join('')).not.toContain('${{');
  expect(Object.keys(action.inputs).filter((name) => !JSON.stringify(steps).includes(`inputs.${name} `))).toEqual([]);
});

test('a pull request gets one comment, which later runs rewrite', async () => {
  const { address, comments } = await gitHub();
  const cwd = checkOut(remoteWith(HUB), results(150));
  const failed = await runAction(cwd, address, INPUTS, ON_PULL);
  expect(failed).toMatchObject({ status: 1, outputs: { outcome: 'failed' } });
  expect(failed.log).toContain('::error file=out/results.csv,line=2,title=regression::');
  expect(comments[0].body).toMatch(/^<!-- perfhub \w+ -->\n## perfhub compare failed\n\n.*\n\n### What regressed\?/);
  expect(failed.summary).toContain('**Regressed**');
  const passed = await runAction(writeFiles(cwd, results(101)), address, INPUTS, ON_PULL);
  expect(passed).toMatchObject({ status: 0, outputs: { outcome: 'passed' } });
  expect(comments).toMatchObject([{ body: expect.stringContaining('compare passed') }]);
  expect(JSON.stringify([failed, passed])).not.toContain(TOKEN);
});

test("a fork's report goes to the summary, also when its benchmark has failed", async () => {
  const { address, requests } = await gitHub();
  const context = { 'job.status': 'failure' };
  const { status, summary } = await runAction(checkOut(remoteWith(HUB)), address, INPUTS, {
    event: pullRequest('fork/r'),
    context,
  });
  expect([status, requests]).toEqual([1, []]);
  expect(summary).toMatch(/^## perfhub compare failed.*An earlier step.*left no file out\/results.csv/s);
});

test('odd names stay names', async () => {
  const { address } = await gitHub();
  const name = '--a $(touch made) `b` "c".csv';
  const cwd = checkOut(remoteWith(HUB), { [name]: results(101)['out/results.csv'] });
  expect((await runAction(cwd, address, { ...INPUTS, results: name }, ON_PULL)).outputs.outcome).toBe('passed');
  expect(existsSync(join(cwd, 'made'))).toBe(false);
});

test('a baseline that the job measured needs no hub', async () => {
  const { address } = await gitHub();
  const cwd = checkOut(remoteWith({ 'base.csv': results(100)['out/results.csv'] }), results(300));
  const { status, summary } = await runAction(cwd, address, { ...INPUTS, against: 'base.csv' }, ON_PULL);
  expect([status, summary]).toEqual([1, expect.stringMatching(/Regressed.*~100 ms.*~300 ms/)]);
});

test('the mode sync fails on the line of a stale region, and writes nothing', async () => {
  const { address } = await gitHub();
  const readme = (shown: string) =>
    `# Ours\n\nIt takes <!-- perfhub: <Value data="out/results.csv" x="scenario_id" y="time_ms" of="a" /> -->${shown}<!-- /perfhub -->.\n`;
  const cwd = checkOut(remoteWith({ ...results(5), 'README.md': readme('4 ms') }));
  const stale = await runAction(cwd, address, { mode: 'sync' }, ON_PULL);
  expect(stale).toMatchObject({ status: 1, outputs: { outcome: 'failed' } });
  expect(stale.log).toContain('::error file=README.md,line=3,title=region-stale::');
  expect(stale.summary).toMatch(/^## perfhub sync failed\n\nREADME.md:\u20603: error region-stale/);
  expect(git(cwd, 'status', '--short')).toBe('');
  writeFiles(cwd, { 'other.md': readme('') });
  await runCli(['sync', 'other.md'], { cwd });
  expect(await runAction(cwd, address, { mode: 'sync', files: 'other.md' })).toMatchObject({ status: 0 });
});

const jobAt = (address: string, job = 'bench') =>
  readJob({ GITHUB_API_URL: address, GITHUB_REPOSITORY: 'o/r', GITHUB_JOB: job, PERFHUB_TOKEN: TOKEN });

test("the comment is found on any page, and neither another job's nor a copy is touched", async () => {
  const { address, comments } = await gitHub();
  await writeComment(jobAt(address), 7, 'first');
  const user = { login: 'a-reader', type: 'User' };
  comments.unshift(
    ...Array.from({ length: 230 }, (_, id) => ({ id, body: id === 5 ? comments[0].body : 'Thanks', user })),
  );
  await writeComment(jobAt(address, 'other'), 7, 'of another job');
  await writeComment(jobAt(address), 7, 'second');
  expect([5, 230, 231, 232].map((at) => comments[at]?.body.split('\n')[1])).toEqual([
    'first',
    'second',
    'of another job',
    undefined,
  ]);
});

test.each([
  [{ status: 403 }, 'GitHub answered with status 403', 0],
  [{ status: 403, headers: { 'retry-after': '0' } }, null, 1],
  [
    { status: 429, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '9999999999' } },
    'GitHub answered with status 429',
    0,
  ],
  [{ status: 502, isCarriedOut: true }, null, 1],
])('after %j', async (fault, reason, count) => {
  const { address, comments } = await gitHub([], [fault]);
  expect([await writeComment(jobAt(address), 7, 'report'), comments.length]).toEqual([reason, count]);
});

test('jobs that record at once lose no run, and leave the rest of the branch as it is', async () => {
  const { address } = await gitHub();
  const remote = remoteWith({ ...HUB, 'src/a.txt': 'a' }, 'Speed up "a", at $(last)');
  const jobs = [201, 202, 203].map((time) => checkOut(remote, results(time)));
  const ran = await Promise.all(jobs.map((cwd) => runAction(cwd, address, INPUTS)));
  expect(ran.map(({ status }) => status)).toEqual([0, 0, 0]);
  const added = timesOn(remote, 'main').slice(12);
  expect(added.map(({ time }) => time).sort()).toEqual([201, 202, 203]);
  expect(added[0]).toMatchObject({
    commit: git(jobs[0], 'rev-parse', 'HEAD'),
    subject: 'Speed up "a", at $(last)',
    host: 'github-linux-x64',
  });
  expect(git(remote, 'diff', '--name-only', 'main~3', 'main')).toBe('perf/data/d/history.csv');
}, 120_000);

test('a history can start from nothing on a branch of its own, and be built from there', async () => {
  const { address } = await gitHub();
  const remote = remoteWith({ 'src/a.txt': 'a' });
  const cwd = checkOut(remote, results(5));
  expect(await runAction(cwd, address, { ...INPUTS, branch: 'perf-data' })).toMatchObject({
    status: 0,
    outputs: { outcome: 'inconclusive' },
  });
  expect(timesOn(remote, 'perf-data')).toMatchObject([{ time: 5 }]);
  const context = { 'steps.pages.outputs.origin': 'https://o.example.invalid', 'steps.pages.outputs.base_path': '/r' };
  const { outputs } = await runAction(cwd, address, { mode: 'pages', branch: 'perf-data' }, { context });
  expect(readText(outputs.site, 'changes/feed.xml')).toContain('https://o.example.invalid/r/changes/');
});

test('a branch that refuses the push, and a pull request, record nothing and say why', async () => {
  const { address } = await gitHub();
  const remote = writeFiles(remoteWith(HUB), { 'hooks/pre-receive': '#!/bin/sh\necho protected branch\nexit 1\n' });
  chmodSync(join(remote, 'hooks/pre-receive'), 0o755);
  const cwd = checkOut(remote, results(101));
  expect(await runAction(cwd, address, INPUTS)).toMatchObject({
    status: 1,
    log: expect.stringMatching(/::error .*protected branch.*contents: write/),
  });
  expect(await runAction(cwd, address, { ...INPUTS, mode: 'record' }, ON_PULL)).toMatchObject({
    status: 1,
    log: expect.stringContaining('do not belong'),
  });
  expect(timesOn(remote, 'main')).toHaveLength(12);
});
