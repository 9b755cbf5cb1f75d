import { existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

export const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** `folder` or the nearest folder above it that holds `entry`. */
export function nearestWith(folder: string, entry: string): string | null {
  if (existsSync(join(folder, entry))) return folder;
  return dirname(folder) === folder ? null : nearestWith(dirname(folder), entry);
}

/** The way from a folder to a path, with forward slashes; `.` for the folder itself. */
export const wayTo = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/') || '.';

/** Whether `path` is `folder`, or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
