import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parse } from 'yaml';
import { runNode } from '../support/cli.ts';
import { type Files, readText, repository, tempFolder, tempHub, writeFiles } from '../support/hub.ts';
import { TOKEN } from './github.ts';

export const action = parse(readText(repository, 'action.yml'));

export const git = (cwd: string, ...args: string[]): string =>
  execFileSync(
    'git',
    ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false', ...args],
    { cwd, encoding: 'utf8', stdio: 'pipe' },
  ).trim();

/** A bare repository whose branch `main` has these files. */
export function remoteWith(files: Files, message = 'Start'): string {
  const [work, remote] = [tempHub(files), tempFolder()];
  git(work, 'init', '--initial-branch=main');
  git(work, 'add', '.');
  git(work, 'commit', '--message', message);
  git(remote, 'clone', '--bare', work, '.');
  return remote;
}

/** A job's checkout, with the files that its benchmark wrote. */
export function checkOut(remote: string, files: Files = {}): string {
  const folder = tempFolder();
  git(folder, 'clone', remote, '.');
  return writeFiles(folder, files);
}

export const pullRequest = (from = 'o/r') => ({
  pull_request: { number: 7, head: { sha: 'f'.repeat(40), repo: { full_name: from } } },
});

/** Runs the shell steps of action.yml as a runner would. `api` is always a stand-in on loopback. */
export async function runAction(
  cwd: string,
  api: string,
  inputs: object,
  { event = {}, context = {}, job = 'bench' } = {},
) {
  const temp = tempHub({
    event: JSON.stringify({ repository: { default_branch: 'main' }, ...event }),
    summary: '',
    output: '',
  });
  const lookUp = (name: string): string =>
    name.startsWith('inputs.')
      ? (inputs[name.slice(7)] ?? action.inputs[name.slice(7)].default ?? '')
      : (context[name] ?? '');
  const expand = (text: string): string => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => lookUp(name));
  const isPull = 'pull_request' in event;
  const runner = {
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: repository,
    GITHUB_API_URL: api,
    GITHUB_SERVER_URL: api,
    GITHUB_REPOSITORY: 'o/r',
    GITHUB_WORKSPACE: cwd,
    GITHUB_WORKFLOW: 'Performance',
    GITHUB_JOB: job,
    GITHUB_SHA: git(cwd, 'rev-parse', 'HEAD'),
    GITHUB_REF: isPull ? 'refs/pull/7/merge' : 'refs/heads/main',
    GITHUB_EVENT_NAME: isPull ? 'pull_request' : 'push',
    GITHUB_EVENT_PATH: join(temp, 'event'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_OUTPUT: join(temp, 'output'),
    RUNNER_TEMP: temp,
    RUNNER_OS: 'Linux',
    RUNNER_ARCH: 'X64',
  };
  let [status, log] = [0, ''];
  for (const step of action.runs.steps.filter(({ run }) => run)) {
    const own = Object.entries(step.env ?? {}).map(([name, text]) => [
      name,
      name === 'PERFHUB_TOKEN' ? TOKEN : expand(text),
    ]);
    const env = { ...runner, ...Object.fromEntries(own) };
    const result = await runNode(['--noprofile', '--norc', '-eo', 'pipefail', '-c', expand(step.run)], {
      cwd,
      env,
      program: 'bash',
    });
    [status, log] = [status || result.status, log + result.stdout + result.stderr];
  }
  const outputs = Object.fromEntries(
    [...readText(temp, 'output').matchAll(/^(.+?)=(.*)$/gm)].map(([, name, value]) => [name, value]),
  );
  return { status, log, outputs, summary: readText(temp, 'summary') };
}
