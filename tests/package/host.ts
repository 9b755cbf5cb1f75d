import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runNode } from '../support/cli.ts';
import { type Files, readText, repository, tempHub } from '../support/hub.ts';

export const astro = join(
  repository,
  'node_modules/astro',
  JSON.parse(readText(repository, 'node_modules/astro/package.json')).bin.astro,
);
export const env = { ASTRO_TELEMETRY_DISABLED: '1', ASTRO_DISABLE_UPDATE_CHECK: 'true' };

export const PREFIXED = "integrations: [perfhub({ hub: 'hub', prefix: 'perf' })]";
export const inHub = (files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`hub/${path}`, content]));

/** An Astro project that borrows the checkout's packages. */
export function project(settings: string, files: Files): string {
  const config = `import perfhub from 'perfhub';\nexport default { ${settings} };\n`;
  const root = tempHub({ 'package.json': '{ "type": "module" }', 'astro.config.mjs': config, ...files });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(repository, join(root, 'node_modules/perfhub'), 'junction');
  for (const name of readdirSync(join(repository, 'node_modules')).filter((entry) => !entry.startsWith('.'))) {
    symlinkSync(join(repository, 'node_modules', name), join(root, 'node_modules', name), 'junction');
  }
  return root;
}

export async function astroBuild(cwd: string): Promise<{ status: number | null; output: string }> {
  const { status, stdout, stderr } = await runNode([astro, 'build'], { cwd, env });
  return { status, output: `${stdout}${stderr}` };
}

/** An .astro and an .mdx page of a host that quote the small hub. Each has its claim on line 8. */
export const quotingPages = (mdxFolder: string): Files => ({
  'src/pages/own.astro': `---
import { Claim, Figure, Ratio, Value as Rate } from 'perfhub/components';
const figure = 'runtimes/rate';
---
<html lang="en"><head><meta charset="utf-8" /><title>Own</title></head><body>
{['sync', 'split_io'].map((runtime) => <p>{runtime} does <Rate {figure} of={runtime} />.</p>)}
<Figure {figure} />
<p><Claim {figure} of="split_io" is="better" to="sync"><em>split_io</em> is <Ratio {figure} of="split_io" to="sync" /> as fast</Claim>.</p>
</body></html>`,
  [`${mdxFolder}/prose.mdx`]: `---
title: Prose
---
import { Callout, Claim, Figure, Ratio } from 'perfhub/components';

Write \`<Ratio of="a" />\` for <Ratio figure="runtimes/rate" of="split_io" to="sync" />.

So <Claim figure="runtimes/rate" of="split_io" is="best">split_io **wins**</Claim>.

<Figure figure="runtimes/rate" />

<Callout title='Only <Value figure="runtimes/rate" of="sync" />'>That is sync.</Callout>
`,
});

/** A page's words. */
export const textOf = (html: string): string =>
  html
    .replace(/<(script|style)\b.*?<\/\1>|<[^>]*>/gs, '')
    .replace(/\s+/g, ' ')
    .trim();
