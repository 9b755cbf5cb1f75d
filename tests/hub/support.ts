import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { type Report, reportOf } from '../../src/evaluation/report.ts';
import { loadHub, sourceFolders } from '../../src/load/hub.ts';
import { readText, repository, tempFolder, writeFiles } from '../support/hub.ts';

export const reportOn = (root: string): Report => reportOf(evaluate(loadHub(root)));

/** A temporary copy of the repository's own hub. */
export function copyOfHub(): string {
  const root = tempFolder();
  for (const folder of sourceFolders(repository))
    cpSync(join(repository, folder), join(root, folder), { recursive: true });
  return root;
}

/** The same, with one file rewritten. */
export const hubWith = (file: string, edit: (text: string) => string): string =>
  writeFiles(copyOfHub(), { [file]: edit(readText(repository, file)) });
