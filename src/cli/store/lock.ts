import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { Failure } from '../../base/failure.ts';

const LOCK = '.perfhub.lock';
/** A lock that has not been touched for this long was left by a killed process. */
const STALE_MS = 10_000;
const PATIENCE_MS = 300_000;

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.mtimeMs}`;
}

async function tryLock(root: string, lockfilePath: string): Promise<(() => Promise<void>) | null> {
  try {
    // A lost lock is noticed by its stamp, in time to write nothing.
    return await lock(root, { lockfilePath, stale: STALE_MS, onCompromised: () => {} });
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === 'ELOCKED') return null;
    throw thrown;
  }
}

/**
 * Runs `plan`, which reads, and then `write`, with no other writer in the hub between them. A plan so slow that
 * another process took the lock for abandoned is made again.
 */
export async function withHubLock<Plan>(root: string, plan: () => Plan, write: (plan: Plan) => void): Promise<Plan> {
  const path = join(root, LOCK);
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20 + Math.random() * 80)) {
    const release = await tryLock(root, path);
    if (!release) continue;
    const stamp = stampOf(path);
    const isHeld = (): boolean => stamp !== undefined && stampOf(path) === stamp;
    try {
      const planned = plan();
      if (!isHeld()) continue;
      write(planned);
      return planned;
    } finally {
      if (isHeld()) await release();
    }
  }
  throw new Failure(`Another perfhub has kept ${path} for five minutes.`, 'Let it finish or end it, and try again.');
}
