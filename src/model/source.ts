import type { Place } from '../base/diagnostics.ts';

export type KeyPath = readonly (string | number)[];

/** Where a piece of YAML stands, key by key. */
export interface Source extends Place {
  /** The line of each key and list item, by `pathKey`. */
  lines: Map<string, number>;
}

export const pathKey = (path: KeyPath): string => path.join('\n');

/** The line of the key at `path`, else of the nearest key around it. */
export function placeOf(source: Source, ...path: KeyPath): Place {
  for (let length = path.length; length > 0; length--) {
    const line = source.lines.get(pathKey(path.slice(0, length)));
    if (line !== undefined) return { file: source.file, line };
  }
  return { file: source.file, line: source.line };
}
