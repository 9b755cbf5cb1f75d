import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from './job.ts';

const ATTEMPTS = 3;
const LONGEST_WAIT_S = 60;

interface Comment {
  id: number;
  body?: string;
  user: { login: string; type: string } | null;
}

class ApiError extends Error {
  constructor(
    readonly status: number,
    /** Seconds after which it is worth trying again; null if it never is. */
    readonly retryAfter: number | null,
  ) {
    super(status === 0 ? 'GitHub did not answer' : `GitHub answered with status ${status}`);
  }
}

function retryAfterOf({ status, headers }: Response): number | null {
  if (headers.has('retry-after')) return Number(headers.get('retry-after'));
  if (headers.get('x-ratelimit-remaining') === '0') return Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000;
  return status >= 500 ? 1 : null;
}

async function call({ token, github }: Job, method: string, path: string, body?: string): Promise<Response> {
  const response = await fetch(github('API_URL') + path, {
    method,
    headers: {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'user-agent': 'perfhub',
      'x-github-api-version': '2022-11-28',
    },
    body: body === undefined ? null : JSON.stringify({ body }),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => {
    // The cause is dropped, since a refused header would be quoted in it.
    throw new ApiError(0, 1);
  });
  if (!response.ok) throw new ApiError(response.status, retryAfterOf(response));
  return response;
}

/** Tells this step's comment from any other, those of other jobs and datasets too. */
function markerOf({ github, hub, host, input }: Job): string {
  const parts = [github('WORKFLOW'), github('JOB'), hub, host, input('data'), input('comment-key')];
  return `<!-- perfhub ${createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16)} -->`;
}

/** Anyone can copy a marker, so the author must be the token's. A workflow's own token has no user, and is a bot. */
async function isOwn(job: Job, { user }: Comment): Promise<boolean> {
  if (user?.type === 'Bot') return true;
  const response = await call(job, 'GET', '/user').catch(() => null);
  return response !== null && ((await response.json()) as { login: string }).login === user?.login;
}

async function findComment(job: Job, comments: string, marker: string): Promise<Comment | null> {
  for (let page = 1; ; page++) {
    const response = await call(job, 'GET', `${comments}?per_page=100&page=${page}`);
    for (const comment of (await response.json()) as Comment[]) {
      if (comment.body?.startsWith(marker) && (await isOwn(job, comment))) return comment;
    }
    if (!response.headers.get('link')?.includes('rel="next"')) return null;
  }
}

/** Writes this step's comment on a pull request, in place of its last one. Returns why it could not, or null. */
export async function writeComment(job: Job, pullRequest: number, report: string): Promise<string | null> {
  const issues = `/repos/${job.github('REPOSITORY')}/issues`;
  const comments = `${issues}/${pullRequest}/comments`;
  const marker = markerOf(job);
  for (let attempt = 1; ; attempt++) {
    try {
      // Each attempt looks again, since a request that failed may have been carried out.
      const earlier = await findComment(job, comments, marker);
      const [method, path] = earlier ? ['PATCH', `${issues}/comments/${earlier.id}`] : ['POST', comments];
      await call(job, method, path, `${marker}\n${report}`);
      return null;
    } catch (thrown) {
      if (!(thrown instanceof ApiError)) throw thrown;
      // A comment may be deleted between the search and the edit.
      const wait = thrown.status === 404 ? 0 : thrown.retryAfter;
      if (wait === null || !(wait <= LONGEST_WAIT_S) || attempt === ATTEMPTS) return thrown.message;
      await sleep(Math.max(0, wait) * 1000);
    }
  }
}
