import { imageSize } from 'image-size';
import { readHubFile } from '../../load/files.ts';
import type { SiteContext } from '../context.ts';

export interface Size {
  width: number;
  height: number;
}

/** The size of the hub's image at `url`, so that the page keeps room for it. Null where it cannot be told. */
export function sizeOfImage({ hub, evaluation }: SiteContext, file: string, url: string): Size | null {
  const target = evaluation.links.get(file)?.get(url);
  if (target?.kind !== 'file' || !/\.(?:png|jpe?g|gif|webp|svg)$/i.test(target.file)) return null;
  const bytes = readHubFile(hub, target.file);
  try {
    const { width, height, orientation = 1, type } = imageSize(bytes);
    // An SVG with only a viewBox has a shape but no size, and fills the column.
    if (type === 'svg' && !/<svg[^>]*\swidth=["'][\d.]+(?:px|pt)?["']/.test(Buffer.from(bytes).toString())) return null;
    // From 5 up, a photograph is shown turned by a quarter.
    return orientation < 5 ? { width, height } : { width: height, height: width };
  } catch {
    return null;
  }
}
