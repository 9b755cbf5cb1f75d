// What any version of the repository's hub must meet. Its studies, guides and words are free to change.
import { describe, expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { loadHub } from '../../src/load/hub.ts';
import { planned } from '../site/planned.ts';
import { readText, repository } from '../support/hub.ts';

const site = planned(repository);
const studies = [...evaluate(loadHub(repository)).studies.values()];
const routesUnder = (folder: string): string[] =>
  [...site.files.keys()].flatMap((path) => new RegExp(`^(${folder}/.+/)index\\.html$`).exec(path)?.[1] ?? []);

const links = new Map<string, Promise<string[]>>();
function linksOn(route: string): Promise<string[]> {
  const found = links.get(route) ?? site.page(route).then((page) => page.values('main a', 'href').map(String));
  links.set(route, found);
  return found;
}
const pagesLinked = async (route: string, folder: string): Promise<string[]> =>
  (await linksOn(route)).filter((link) => new RegExp(`^/${folder}/[^#]+/$`).test(link));

test('every scenario of the published DNS run is in a study', () => {
  const rows = readText(repository, 'data/dns/2026-08-04.csv').trim().split('\n').slice(1);
  const shown = studies.flatMap(({ scenarios }) => scenarios.map(({ id }) => id));
  expect(rows).not.toHaveLength(0);
  expect(shown).toEqual(expect.arrayContaining(rows.map((row) => row.split(',')[0])));
});

test('each DNS study names itself in the command that measures it again', async () => {
  const ofDns = studies.filter(({ figures }) => figures.some(({ dataset }) => dataset.name === 'dns'));
  expect(ofDns).not.toHaveLength(0);
  for (const { study } of ofDns) {
    expect((await site.page(`studies/${study.id}/`)).texts('main').join()).toContain(`--study ${study.id} `);
  }
});

describe.each(studies.map((result) => [result.study.id, result] as const))('the study %s', (id, result) => {
  const route = `studies/${id}/`;

  test('makes a claim, and quotes a number', async () => {
    expect(result.claims).not.toHaveLength(0);
    expect((await site.page(route)).all('main .quote')).not.toHaveLength(0);
  });

  test('is linked from each scenario and guide that it lists', async () => {
    const scenarios = await pagesLinked(route, 'scenarios');
    expect(new Set(scenarios).size).toBeGreaterThanOrEqual(result.scenarios.length);
    for (const link of [...scenarios, ...(await pagesLinked(route, 'guides'))]) {
      expect(await linksOn(decodeURI(link.slice(1))), link).toContain(`/${route}`);
    }
  });
});

test.each(routesUnder('guides'))('%s rests on a study, and the front page leads to it', async (route) => {
  expect(await pagesLinked(route, 'studies')).not.toHaveLength(0);
  expect(await linksOn('')).toContain(`/${route}`);
});
