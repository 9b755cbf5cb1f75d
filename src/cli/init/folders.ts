import { existsSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

/** `folder` or the nearest folder above it that holds `entry`. */
export function nearestWith(folder: string, entry: string): string | null {
  if (existsSync(join(folder, entry))) return folder;
  return dirname(folder) === folder ? null : nearestWith(dirname(folder), entry);
}

/** The way from a folder to a path, with forward slashes; `.` for the folder itself. */
export const wayTo = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/') || '.';
