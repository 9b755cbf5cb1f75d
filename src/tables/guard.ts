import { isLocallySpelt, PLAIN_NUMBER } from './spelling.ts';

// A leading apostrophe tells a spreadsheet, and the reader here, to take a cell as it is typed.

function needsGuard(text: string): boolean {
  // Text that already looks guarded needs a guard of its own, or it would lose an apostrophe.
  const bare = text.replace(/^'+/, '');
  return /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/.test(bare) ? !PLAIN_NUMBER.test(bare) : isLocallySpelt(bare);
}

/** Guards text that a spreadsheet would run as a formula, or that would read back as another label (`0,5`). */
export const guard = (text: string): string => (needsGuard(text) ? `'${text}` : text);

export const unguard = (cell: string): string => (cell.startsWith("'") && needsGuard(cell) ? cell.slice(1) : cell);
