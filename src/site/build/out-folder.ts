import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure, UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';
import { sourceFolders } from '../../load/hub.ts';
import { isWithin } from '../../load/paths.ts';
import { filesIn, MANIFEST, type Manifest, readManifest } from './manifest.ts';
import { isReadOnly } from './permissions.ts';

/** Starts the name of a folder that holds a build in progress. */
export const STAGING = '.perfhub-staging-';

export const isOutput = (name: string): boolean => !name.startsWith(STAGING);

// File managers drop these into any folder that they show.
const FOLDER_NOTES = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** An absolute path with its links resolved, as far as it exists. */
export const realPath = (path: string): string =>
  existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPath(dirname(path)), basename(path));

/** Refuses an out folder unless replacing it can lose nothing but the earlier output of `command`. Returns its files. */
export function checkOutFolder(out: string, hub: string, command: Manifest['command']): string[] {
  const refuse = (why: string, fix = 'Give --out a new or empty folder.'): never => {
    throw new UsageError(`Will not write to ${out}: ${why}.`, fix);
  };
  const folder = realPath(out);
  if (isWithin(folder, realPath(hub))) refuse('it holds the hub itself');
  for (const source of sourceFolders(hub)) {
    if (isWithin(realPath(join(hub, source)), folder)) refuse(`the hub's ${source}/ is for its sources`);
  }
  if (!existsSync(folder)) return [];
  if (!statSync(folder).isDirectory()) refuse('it is a file');
  const files = filesIn(folder, isOutput, (inner) => {
    if (!isReadOnly(inner)) return;
    throw new Failure(
      `Will not write to ${out}: the folder ${inner} is read-only.`,
      'Make it writable, or give --out a new or empty folder.',
    );
  });

  const manifest = readManifest(folder);
  if (manifest && manifest.command !== command) refuse(`it holds the output of "perfhub ${manifest.command}"`);
  // Some disks hand back accented names in another form than they were written in.
  const written = new Set(manifest ? [MANIFEST, ...manifest.files.map((file) => file.normalize())] : []);
  for (const file of files) {
    if (written.has(file.normalize()) || FOLDER_NOTES.has(basename(file))) continue;
    refuse(
      `it holds ${quote(file)}, which is not from an earlier ${command} and would be lost`,
      `Move that away, or give --out a new or empty folder.${command === 'build' ? " Files to publish belong in the hub's public/." : ''}`,
    );
  }
  return files;
}
