import { join } from 'node:path';
import { test } from 'vitest';
import { expectFiles } from './expected-files.ts';
import { legibleStyles, legibleSvg } from './legible.ts';
import { filesOf, written } from './written.ts';

const folder = join(import.meta.dirname, 'charts');

test('every kind of chart is drawn as expected', async () => {
  const site = await written('build', join(folder, 'hub'));
  const charts = filesOf(site, /^studies\/.*\.svg$/, (path) => path.replace('studies/', ''));
  const files = Object.entries(charts).map(([path, svg]) => [path, legibleSvg(svg, '../style.css')]);
  expectFiles(
    { ...Object.fromEntries(files), 'style.css': legibleStyles(Object.values(charts)) },
    join(folder, 'expected'),
  );
});
