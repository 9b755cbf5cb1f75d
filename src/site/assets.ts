import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { packageFile } from './package-files.ts';

const FOLDER = 'assets/perfhub/';

/** The style sheets in `styles/parts/`, each with the classes that call for it. Most pages need few of them. */
const PARTS = {
  boxes: ['callout', 'decision', 'footnotes', 'task-list-item'],
  indexes: ['findings', 'studies', 'claims', 'totals', 'goals', 'change-group', 'empty', 'pager'],
  large: ['large'],
  'long-tables': ['table long', 'rows', 'matrix', 'broad'],
  matrix: ['matrix'],
  panels: ['ph-panels', 'ph-chart-captions'],
};

/** perfhub's own styles and scripts. */
export interface Assets {
  /** By route. */
  files: Map<string, Uint8Array>;
  /** The style sheets that this markup needs. Without any markup, all of them. */
  styles(html?: string): string[];
  script: string;
  /** The search dialog's script. */
  search: string;
}

export function readAssets(): Assets {
  const folder = packageFile('lib/assets');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(?:js|css)$/.test(name));
  const files = new Map(
    names.sort().map((name) => [FOLDER + name.replaceAll(sep, '/'), readFileSync(join(folder, name))]),
  );

  /** Names an entry after its content, so that no cache pairs new pages with old styles. */
  function fingerprint(name: string, change = (text: string) => text): string {
    const content = Buffer.from(change(readFileSync(join(folder, name), 'utf8')));
    const route = FOLDER + name.replace('.', `-${createHash('sha256').update(content).digest('hex').slice(0, 8)}.`);
    files.delete(FOLDER + name);
    files.set(route, content);
    return route;
  }

  const main = fingerprint('main.css');
  const parts = Object.entries(PARTS).map(([name, classes]) => ({
    route: fingerprint(`${name}.css`, (css) => `@layer perfhub{${css}}`),
    use: new RegExp(`[ "](?:${classes.join('|')})[ "]`),
  }));
  function styles(html?: string): string[] {
    const classes = html && [...new Set(html.match(/ class="[^"]*"/g))].join('');
    return [main, ...parts.flatMap(({ route, use }) => (classes === undefined || use.test(classes) ? route : []))];
  }
  return {
    files,
    styles,
    script: fingerprint('main.js'),
    search: fingerprint('search.js'),
  };
}
