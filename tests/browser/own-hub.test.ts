import { expect, test } from 'vitest';
import { repository } from '../support/hub.ts';
import { describeInBrowser, NARROW } from './browser.ts';
import { misfits, studyWeights } from './measures.ts';

/** These draw many more marks than the others, and have a budget of their own. */
const LARGE_STUDIES = new Map([
  ['studies/compression/', 20_000],
  ...['build-speed', 'large-inputs', 'own-history'].map((id) => [`studies/${id}/`, 22_000]),
  ['studies/loopback-http-phases/', 23_000],
  ['studies/compressors/', 26_000],
]);

describeInBrowser(
  "the repository's own hub",
  () => repository,
  (hub) => {
    test("a study's first load is at most 18 kB gzipped, everything counted", async () => {
      const weights = await studyWeights(hub);
      expect(weights.length).toBeGreaterThan(LARGE_STUDIES.size);
      expect(weights.filter(({ route, bytes }) => bytes > (LARGE_STUDIES.get(route) ?? 18_000))).toEqual([]);
    });

    test('fits 360 px', async () => {
      // The scenarios' pages are many, and all alike.
      const scenarios = hub.routes.filter((route) => /^scenarios\/./.test(route));
      const routes = hub.routes.filter((route) => scenarios.indexOf(route) < 2);
      expect(await misfits(hub, NARROW.width, routes)).toEqual([]);
    });
  },
);
