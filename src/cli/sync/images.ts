import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { decodePath } from '../../base/url.ts';
import { wayTo } from '../../load/paths.ts';
import type { SyncedFile } from '../../model/synced.ts';

// Each image says which file it was written for, and under which name. So a copy of it is its maker's own.
const STAMP = /<!-- Written by perfhub sync as (\S+) for (\S+) -->\s*$/;

// A comment cannot hold two dashes in a row.
const inComment = (path: string): string => encodeURI(path).replaceAll('--', '-%2D');

export const stamped = (svg: string, path: string, owner: string): string =>
  `${svg}<!-- Written by perfhub sync as ${inComment(basename(path))} for ${inComment(wayTo(dirname(path), owner))} -->\n`;

/** An image's text, whichever line ends Git gave it. Null if it is no plain file. */
export const readImage = (path: string): string | null =>
  lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : null;

/** Whether perfhub wrote this image for that Markdown file, or for one that is gone. */
export function isOwnImage(path: string, owner: string): boolean {
  const [, name = '', way = ''] = STAMP.exec(readImage(path) ?? '') ?? [];
  const writtenFor = resolve(dirname(path), decodePath(way));
  return decodePath(name) === basename(path) && (writtenFor === owner || !existsSync(writtenFor));
}

/** The images that perfhub has written for a file: those in `folder`, and those elsewhere that its regions show. */
export function writtenImages({ text, regions }: SyncedFile, path: string, folder: string): string[] {
  const shown = regions.flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(/(?:\]\(|src=")([^\s()"]+\.svg)/g)].map(([, address = '']) =>
      resolve(dirname(path), decodePath(address)),
    ),
  );
  const beside = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith('.svg'));
  return [...new Set([...shown, ...beside.map((name) => join(folder, name))])].filter((image) =>
    isOwnImage(image, path),
  );
}
