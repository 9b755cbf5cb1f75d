import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { packageFile } from './package-files.ts';

const FOLDER = 'assets/perfhub/';

/** perfhub's own styles and scripts. */
export interface Assets {
  /** By route. */
  files: Map<string, Uint8Array>;
  styles: string;
  script: string;
}

export function readAssets(): Assets {
  const folder = packageFile('lib/assets');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(?:js|css)$/.test(name));
  const files = new Map(
    names.sort().map((name) => [FOLDER + name.replaceAll(sep, '/'), readFileSync(join(folder, name))]),
  );

  /** Names an entry after its content, so that no cache pairs new pages with old styles. */
  function fingerprint(extension: string): string {
    const content = readFileSync(join(folder, `main.${extension}`));
    const route = `${FOLDER}main-${createHash('sha256').update(content).digest('hex').slice(0, 8)}.${extension}`;
    files.delete(`${FOLDER}main.${extension}`);
    files.set(route, content);
    return route;
  }

  return { files, styles: fingerprint('css'), script: fingerprint('js') };
}
