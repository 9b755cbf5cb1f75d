import { setFlagsFromString } from 'node:v8';

// Setting any flag voids the bytecode of Node's own modules, so small hubs go without.
const MANY_PAGES = 50;
const LARGE_BYTES = 150e6;

/** How much garbage may pile up, in percent of what is live. Left alone, V8 allows several times as much. */
const GARBAGE = 'heap-growing-percent';
const INLINING = 'max-inlined-bytecode-size-cumulative';
const DEFAULTS = { [GARBAGE]: 0, [INLINING]: 920 };

const changed = new Set<keyof typeof DEFAULTS>();

function setFlag(flag: keyof typeof DEFAULTS, value: number): void {
  setFlagsFromString(`--${flag}=${value}`);
  changed.add(flag);
}

/** Tunes V8 for a build, before its pages are read. */
export function tuneForPages(pages: number): void {
  if (pages < MANY_PAGES) return;
  setFlag(GARBAGE, 100);
  // Many pages keep thousands of functions a little busy, and compiling each with its callees would take a whole core.
  setFlag(INLINING, 150);
}

/** The same, once its data has been read. */
export function tuneForData(): void {
  if (process.memoryUsage.rss() > LARGE_BYTES) setFlag(GARBAGE, 30);
}

/** The command's bytecode can be saved only under the flags that the next start has. */
export function restoreFlags(): void {
  for (const flag of changed) setFlagsFromString(`--${flag}=${DEFAULTS[flag]}`);
  changed.clear();
}
