import { statSync } from 'node:fs';
import { join } from 'node:path';
import { error } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import type { HubConfig } from '../model/schemas/hub.ts';
import { placeOf } from '../model/source.ts';
import type { Loader } from './cache.ts';
import { listFiles } from './files.ts';
import type { Settings } from './settings.ts';

/** The files of the folders that hub.yaml lists under `manuals`. */
export function listManuals({ root, diagnostics }: Loader, { data, source }: Settings<HubConfig>): string[] {
  return data.manuals.flatMap((folder, index) => {
    if (data.manuals.indexOf(folder) < index) return [];
    if (statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory())
      return listFiles(root, folder, diagnostics);
    const message = `There is no folder ${quote(folder)} in the hub.`;
    const fix = 'Name a folder that lies beside content/, such as docs.';
    diagnostics.push(error('unreadable-file', placeOf(source, 'manuals', index), message, fix));
    return [];
  });
}
