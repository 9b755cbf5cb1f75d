import { expect, test } from 'vitest';
import { repository } from '../support/hub.ts';
import { describeInBrowser, NARROW } from './browser.ts';
import { misfits, studyWeights } from './measures.ts';

describeInBrowser(
  "the repository's own hub",
  () => repository,
  (hub) => {
    test("a study's first load is at most 20 kB gzipped, everything counted", async () => {
      const [heaviest] = await studyWeights(hub);
      expect(heaviest?.bytes, heaviest?.route).toBeLessThanOrEqual(20_000);
    });

    test('fits 360 px', async () => {
      // The scenarios' pages are many, and all alike.
      const scenarios = hub.routes.filter((route) => /^scenarios\/./.test(route));
      const routes = hub.routes.filter((route) => scenarios.indexOf(route) < 2);
      expect(await misfits(hub, NARROW.width, routes)).toEqual([]);
    });
  },
);
