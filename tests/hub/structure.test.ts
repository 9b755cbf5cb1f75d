import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { loadHub } from '../../src/load/hub.ts';
import { planned } from '../site/planned.ts';
import { readText, repository } from '../support/hub.ts';
import { MEMBERS } from './members.ts';

const site = planned(repository);
const studies = [...evaluate(loadHub(repository)).studies.values()].filter(({ figures }) =>
  figures.some(({ dataset }) => dataset.name === 'dns'),
);

const linksOn = async (route: string): Promise<unknown[]> =>
  (await site.page(route)).values('main :is(section, table) a', 'href');

test('15 studies cover exactly the 37 scenarios of the published run', () => {
  const rows = readText(repository, 'data/dns/2026-08-04.csv').trim().split('\n').slice(1);
  expect(rows).toHaveLength(37);
  expect(studies).toHaveLength(15);
  expect(new Set(studies.flatMap(({ scenarios }) => scenarios.map(({ id }) => id)))).toEqual(
    new Set(rows.map((row) => row.split(',')[0])),
  );
});

describe.each(Object.entries(MEMBERS))('%s', (id, members) => {
  const route = `studies/${id}/`;
  const result = studies.find(({ study }) => study.id === id);

  test('plots its members in order', () => {
    const figures = result?.figures.filter(({ runs }) => runs.length === 1) ?? [];
    expect(figures.flatMap(({ points }) => points.map(({ scenario }) => scenario))).toEqual(members);
  });

  test('answers with a number, and ends in advice and the command to remeasure', async () => {
    expect(result?.claims[0]?.quotes).not.toHaveLength(0);
    const [text] = (await site.page(route)).texts('main');
    expect(text).toMatch(new RegExp(`What to do\\..*perf\\.runner run .*--study ${id} `));
  });

  test('links to its scenarios and guides, and they link back', async () => {
    const links = await linksOn(route);
    const guides = links.map(String).filter((link) => link.startsWith('/guides/'));
    expect(guides).not.toHaveLength(0);
    for (const guide of guides) expect(await linksOn(guide.slice(1))).toContain(`/${route}`);
    for (const member of members) {
      expect(links).toContain(`/scenarios/dns/${member}/`);
      expect(await linksOn(`scenarios/dns/${member}/`)).toEqual(expect.arrayContaining([`/${route}`, ...guides]));
    }
  });
});

test.each(['dataplane-runtime-tuning', 'cache', 'metrics', 'event-export', 'logging-and-tracing', 'shutdown'])(
  'the guide %s has a config example and live evidence, and the front page leads to it',
  async (id) => {
    const page = await site.page(`guides/${id}/`);
    expect(page.all('main pre code span')).not.toHaveLength(0);
    expect(page.all('main .claim .quote')).not.toHaveLength(0);
    expect((await site.page('')).values('main a', 'href')).toContain(`/guides/${id}/`);
  },
);

test('the guide on tail latency and both latency studies link to each other', async () => {
  for (const route of ['studies/sram20-latency-attribution/', 'studies/loopback-http-phases/']) {
    expect(await linksOn(route)).toContain('/guides/reading-tail-latency/');
    expect(await linksOn('guides/reading-tail-latency/')).toContain(`/${route}`);
  }
});
