import { setFlagsFromString } from 'node:v8';

// Setting any flag voids the bytecode of Node's own modules, so small hubs go without.
const MANY_PAGES = 50;
const LARGE_BYTES = 150e6;

/** Left alone, V8 lets garbage grow to several times what is live. */
const LESS_GARBAGE = '--heap-growing-percent=30';
/** Many pages keep thousands of functions a little busy, and compiling all those with their callees would take a whole core. */
const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=150';

/** Tunes V8 for a build, before its pages are read. */
export function tuneForPages(pages: number): void {
  if (pages >= MANY_PAGES) for (const flag of [LESS_GARBAGE, LESS_INLINING]) setFlagsFromString(flag);
}

/** The same, once its data has been read. */
export function tuneForData(): void {
  if (process.memoryUsage.rss() > LARGE_BYTES) setFlagsFromString(LESS_GARBAGE);
}
