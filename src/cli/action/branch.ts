import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join, posix } from 'node:path';
import { Failure, UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';
import type { Job } from './job.ts';

const BOT = [
  '-c',
  'user.name=github-actions[bot]',
  '-c',
  'user.email=41898282+github-actions[bot]@users.noreply.github.com',
];

/** Runs git in a folder. The token travels in its environment, never in an address, a file or a message. */
export function git({ token, github }: Job, cwd: string, args: string[]): { isFine: boolean; text: string } {
  const secret = Buffer.from(`x-access-token:${token}`).toString('base64');
  const signIn = token && {
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: `http.${github('SERVER_URL')}/.extraheader`,
    GIT_CONFIG_VALUE_0: `AUTHORIZATION: basic ${secret}`,
  };
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_LITERAL_PATHSPECS: '1', ...signIn };
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, env, encoding: 'utf8' });
  const text = (error?.message ?? (status === 0 ? stdout : stderr + stdout)).trim();
  return { isFine: status === 0, text: token ? text.replaceAll(token, '***').replaceAll(secret, '***') : text };
}

/** The hub's folder at the tip of a branch, in a repository of its own, so that the job's checkout stays as it is. */
export class Branch {
  readonly hub: string;
  /** Null where the branch does not exist yet. */
  readonly tip: string | null = null;
  private readonly folder: string;
  private readonly path: string;
  private readonly ref: string;
  private readonly remote: string;

  constructor(
    private readonly job: Job,
    readonly name: string,
    scratch: string,
  ) {
    this.path = posix.normalize(job.hub.replaceAll('\\', '/')).replace(/\/$/, '');
    if (/^(?:\.\.(?:\/|$)|\/|[a-z]:|$)/i.test(this.path)) {
      throw new UsageError(
        `The hub ${quote(job.hub)} lies outside the repository.`,
        "Give its path from the repository's root.",
      );
    }
    this.ref = `refs/heads/${name}`;
    if (!git(job, '.', ['check-ref-format', this.ref]).isFine) {
      throw new UsageError(`${quote(name)} cannot be a branch.`, 'Correct the input "branch".');
    }
    const origin = git(job, '.', ['remote', 'get-url', 'origin']);
    this.remote = origin.isFine ? origin.text : `${job.github('SERVER_URL')}/${job.github('REPOSITORY')}`;
    this.folder = mkdtempSync(join(scratch, 'branch-'));
    this.hub = join(this.folder, this.path);
    this.git('init', '--quiet');
    if (this.remoteTip() === null) return;
    this.git('fetch', '--quiet', '--depth=1', '--', this.remote, this.ref);
    this.tip = this.git('rev-parse', 'FETCH_HEAD');
    this.git('reset', '--quiet', this.tip);
    if (this.git('ls-tree', this.tip, '--', this.path) !== '') this.git('checkout', '--quiet', '--', this.path);
  }

  /** Commits the hub's folder and pushes it. False if another job pushed first; throws if the push is refused. */
  push(message: string): boolean {
    this.git('add', '--force', '--', this.path);
    this.git(...BOT, 'commit', '--quiet', '--no-gpg-sign', `--message=${message}`);
    const { isFine, text } = git(this.job, this.folder, ['push', '--quiet', '--', this.remote, `HEAD:${this.ref}`]);
    const tip = isFine ? null : this.remoteTip();
    // The answer to a push that arrived may get lost.
    if (isFine || tip === this.git('rev-parse', 'HEAD')) return true;
    if (tip !== this.tip || /cannot lock ref/.test(text)) return false;
    throw new Failure(
      `The run could not be pushed to ${quote(this.name)}: ${text}`,
      'Give the job "permissions: contents: write". If the branch is protected, name another with "branch".',
    );
  }

  private remoteTip(): string | null {
    const lines = this.git('ls-remote', '--', this.remote, this.ref).split('\n');
    return lines.find((line) => line.endsWith(`\t${this.ref}`))?.split('\t')[0] ?? null;
  }

  private git(...args: string[]): string {
    const { isFine, text } = git(this.job, this.folder, args);
    if (isFine) return text;
    throw new Failure(`git failed on the branch ${quote(this.name)}: ${text}`, "Check the token's permissions.");
  }
}

/** The hub to read: on the branch that the workflow names, else in the job's checkout. */
export function hubToRead(job: Job, scratch: string): string {
  const name = job.input('branch');
  return name === undefined ? job.hub : new Branch(job, name, scratch).hub;
}
