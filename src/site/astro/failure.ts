import { Failure } from '../../base/failure.ts';

/** Astro shows an error's hint, and its stack, which tells an author nothing. */
export async function withoutStackTrace(work: () => Promise<void> | void): Promise<void> {
  try {
    await work();
  } catch (thrown) {
    throw thrown instanceof Failure ? Object.assign(thrown, { hint: thrown.fix, stack: '' }) : thrown;
  }
}
