import { join } from 'node:path';
import { expect } from 'vitest';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, tempFolder } from '../support/hub.ts';

/** Runs `build` or `export` on a hub, and returns the folder that it wrote. */
export async function written(command: 'build' | 'export', hub: string): Promise<string> {
  const out = join(tempFolder(), 'out');
  const { status, stderr } = await runCli([command, '--hub', hub, '--out', out]);
  expect(status, stderr).toBe(0);
  return out;
}

/** The files of a folder whose paths match, each as `show` gives it, under the name that `rename` gives it. */
export const filesOf = (
  folder: string,
  pattern: RegExp,
  rename: (path: string) => string,
  show = (text: string): string => text,
): Record<string, string> =>
  Object.fromEntries(
    listFiles(folder)
      .filter((path) => pattern.test(path))
      .map((path) => [rename(path), show(readText(folder, path))]),
  );
