import { existsSync, rmSync } from 'node:fs';
import { expect, inject } from 'vitest';
import { listFiles, readText, writeFiles } from '../support/hub.ts';

const HINT = 'If this is intended, run "npm run test:update" and read the diff';

/** Missing, extra and changed files all fail. Only `--update` writes expectations, and never in CI. */
export function expectFiles(actual: Record<string, string>, folder: string): void {
  if (inject('updatesSnapshots')) {
    rmSync(folder, { recursive: true, force: true });
    writeFiles(folder, actual);
  }
  const expected = existsSync(folder) ? listFiles(folder) : [];
  expect.soft(Object.keys(actual).sort(), HINT).toEqual(expected);
  for (const path of expected.filter((name) => name in actual)) {
    expect.soft(actual[path], `${path} has changed. ${HINT}`).toBe(readText(folder, path));
  }
}
