import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { addMdx } from '../../src/site/astro/mdx.ts';
import { tempHub } from '../support/hub.ts';

/** Sets up a site that has this Astro. The checkout's own MDX integration is for Astro 5. */
function setUp(version: string, integrations = []) {
  const root = pathToFileURL(`${tempHub({ 'node_modules/astro/package.json': JSON.stringify({ version }) })}/`);
  const added = [];
  addMdx({ updateConfig: (config) => added.push(...config.integrations) }, true);
  return added[0].hooks['astro:config:setup']({ config: { root, integrations } });
}

test.each([
  ['6.0.3', 5],
  ['7.1.6', 7],
  ['7.2.9', 7],
  ['7.2.10', 8],
  ['7.10.0', 8],
])('a page with code on Astro %s asks for @astrojs/mdx %i, without a stack trace', async (version, major) => {
  await expect(setUp(version)).rejects.toMatchObject({
    message: expect.stringContaining(`this site has ${version}`),
    hint: expect.stringContaining(`npm install @astrojs/mdx@${major}"`),
    stack: '',
  });
});

test("the site's own MDX integration is taken as it is", async () => {
  await expect(setUp('7.1.6', [{ name: '@astrojs/mdx' }])).resolves.toBeUndefined();
});
