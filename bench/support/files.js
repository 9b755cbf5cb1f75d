import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
/** The rivals, and the last results. Git and every tool of this repository leave it alone. */
export const CACHE = join(REPOSITORY, 'node_modules/.cache/perfhub-bench');

export const perfhubCommand = (...args) => [process.execPath, join(REPOSITORY, 'bin/perfhub.js'), ...args];

export function writeFile(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** Brings a folder into the system's file cache, which some virtual machines empty within a minute. Links are not followed. */
export function readAll(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) readAll(join(folder, entry.name));
    else if (entry.isFile()) readFileSync(join(folder, entry.name));
  }
}

/** A new folder, which is removed at exit unless it is to be kept. */
export function scratchFolder(keep) {
  const folder = mkdtempSync(join(tmpdir(), 'perfhub-bench-'));
  process.once('SIGINT', () => process.exit(130));
  process.once('exit', () => {
    if (keep) console.error(`The generated files are in ${folder}`);
    else rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

const csvCell = (cell) => (/[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export const toCsv = (rows) =>
  `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.map(csvCell).join(',')).join('\n')}\n`;
