import { setFlagsFromString } from 'node:v8';

// Setting any flag voids the bytecode of Node's own modules, so small hubs go without.
const MANY_PAGES = 50;
const LARGE_BYTES = 150e6;

const FLAGS = {
  /** Left alone, V8 lets garbage grow to several times what is live. */
  'heap-growing-percent': { tuned: 30, usual: 0 },
  /** Many pages keep thousands of functions a little busy, and compiling each with its callees would take a whole core. */
  'max-inlined-bytecode-size-cumulative': { tuned: 150, usual: 920 },
};
type Flag = keyof typeof FLAGS;

const tuned = new Set<Flag>();

function tune(...flags: Flag[]): void {
  for (const flag of flags) {
    setFlagsFromString(`--${flag}=${FLAGS[flag].tuned}`);
    tuned.add(flag);
  }
}

/** Tunes V8 for a build, before its pages are read. */
export function tuneForPages(pages: number): void {
  if (pages >= MANY_PAGES) tune('heap-growing-percent', 'max-inlined-bytecode-size-cumulative');
}

/** The same, once its data has been read. */
export function tuneForData(): void {
  if (process.memoryUsage.rss() > LARGE_BYTES) tune('heap-growing-percent');
}

/** The command's bytecode can be saved only under the flags that the next start has. */
export function restoreFlags(): void {
  for (const flag of tuned) setFlagsFromString(`--${flag}=${FLAGS[flag].usual}`);
  tuned.clear();
}
