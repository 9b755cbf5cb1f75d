import { expect, test } from 'vitest';
import { listFiles, tempHub } from '../support/hub.ts';
import { describeInBrowser } from './browser.ts';

const WORDS = ['aardvark', 'buffalo', 'cheetah', 'dolphin', 'elephant', 'flamingo', 'giraffe', 'hedgehog'];
const pages = Array.from({ length: 400 }, (_, at) => [
  `content/p${at}.md`,
  `# Page ${at}\n\nOn the ${WORDS[at] ?? 'rest'}.\n`,
]);

describeInBrowser(
  'a search index in parts',
  () => tempHub(Object.fromEntries(pages)),
  (hub) => {
    test('finds the pages of every part', async () => {
      expect(listFiles(hub.out)).toContain('pagefind/part-2/pagefind-entry.json');
      const page = await hub.open('');
      await page.keyboard.press('/');
      for (const [at, word] of WORDS.entries()) {
        await page.getByRole('searchbox').fill(word);
        const hit = page.locator('dialog li a', { hasText: `Page ${at}` });
        expect(await hit.getAttribute('href')).toBe(`${new URL(hub.url).pathname}p${at}/`);
      }
    });
  },
);
