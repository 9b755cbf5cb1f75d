import { statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { unique } from '../../base/collections.ts';
import { UsageError } from '../../base/failure.ts';
import { startsWithDate } from '../../load/synced/data.ts';
import { filesToRead, STDIN } from '../inputs.ts';
import { pathFrom } from '../options.ts';

export interface RegionData {
  /** The absolute path or pattern under which `sync` finds the results again. */
  path: string;
  /** The files of the run that is shown. */
  files: string[];
  /** How a folder was read. */
  remark?: string;
}

const refusal = (): UsageError =>
  new UsageError(
    '--readme takes one file, or the files of one folder, which "perfhub sync" will read again.',
    'Save the results as one file, or in a folder of their own, and name that.',
  );

/** What `--from` names, as a region's `data`. Files whose names start with dates are runs, and others are parts of one. */
export function regionDataOf(from: string[]): RegionData {
  const [first = STDIN, second] = from;
  if (from.includes(STDIN)) throw refusal();
  const isFolder = statSync(pathFrom(first), { throwIfNoEntry: false })?.isDirectory();
  if (second === undefined && !isFolder) return { path: pathFrom(first), files: [first] };

  const files = filesToRead(from).sort();
  const [folder = '', another] = unique(files.map((file) => dirname(pathFrom(file))));
  if (another !== undefined || files.some((file) => statSync(pathFrom(file)).isDirectory())) throw refusal();
  if (isFolder && files.every((file) => startsWithDate(basename(file)))) {
    const latest = files.slice(-1);
    return { path: folder, files: latest, remark: `Each file is a run. The latest is shown, which is now ${latest}.` };
  }
  const [ending = '', otherEnding] = unique(files.map((file) => extname(file)));
  const shared = otherEnding === undefined ? ending : '';
  if (filesToRead([folder]).filter((file) => file.endsWith(shared)).length !== files.length) throw refusal();
  return { path: join(folder, `*${shared}`), files, remark: 'The files are read together, as one run.' };
}
