import { SaxesParser } from 'saxes';
import { beforeAll, expect, test } from 'vitest';
import { saveHistory } from '../../src/cli/store/save-history.ts';
import { readDataJs } from '../../src/importers/data-js/read.ts';
import { judged, studyOf } from '../engine/support.ts';
import { deadLinks, planned } from '../site/planned.ts';
import { listFiles, readText, tempHub } from '../support/hub.ts';
import { cargoRuns, dataJs, sha } from './support.ts';

// `a` is 1,215 times slower from run 30. The machine is twice as fast from run 15. `gone` ends with run 9.
const runs = cargoRuns(40, ['a', 'b', 'c', 'd', 'gone'], (name, run) =>
  name === 'gone' && run > 9 ? null : (run < 15 ? 2000 : 1000) * (name === 'a' && run >= 30 ? 1215 : 1),
);
runs[30].benches[0].value = 1215 * runs[29].benches[0].value;
runs[30].commit.message = 'Flush <always> & wait';
runs[15].commit.url = 'javascript:alert(1)';

const FIGURE = 'kind: history, facet: scenario_id, y: time_s';
let data = {};
const hubWith = (figure: string, body = '', more = {}) => ({
  ...data,
  'content/studies/a.mdx': studyOf(figure, body),
  ...more,
});

beforeAll(async () => {
  const root = tempHub({});
  await saveHistory(
    root,
    'd',
    readDataJs(Buffer.from(dataJs({ s: runs })), 'data.js').suites.get('s')('scenario_id', []),
  );
  data = Object.fromEntries(listFiles(root).map((file) => [file, readText(root, file)]));
});

test("the report tells a benchmark's step from the machine's", () => {
  const { json, codes } = judged(hubWith(FIGURE));
  expect(codes).toEqual([]);
  expect(
    json.steps.map(({ facet, commit, ratio, scope }) => [facet, commit, Number(ratio.toPrecision(2)), scope]),
  ).toEqual([
    ['a', sha(15), 0.5, 'machine'],
    ['a', sha(30), 1200, 'benchmark'],
    ...['b', 'c', 'd'].map((name) => [name, sha(15), 0.5, 'machine']),
  ]);
});

test('"runs" and "where" narrow a history, and its latest values can be quoted', () => {
  const { json, quotes } = judged(
    hubWith(`${FIGURE}, runs: { last: 20 }, where: { scenario_id: [a, b] }`, '<Value facet="b" /> <Value of="a" />'),
  );
  expect([json.runs.length, json.steps.map(({ facet }) => facet), quotes]).toEqual([20, ['a'], ['~1 µs', '~1.2 ms']]);
});

test('any figure can show the last runs side by side', () => {
  const { json } = judged(hubWith('x: scenario_id, y: time_s, series: run, runs: { last: 2 }'));
  expect(json.runs).toEqual(['0026abc', '0027abc']);
});

test('a study has a chart for every benchmark there ever was, each step with its commit, and the values folded', async () => {
  const site = planned(tempHub(hubWith(FIGURE)));
  const page = await site.page('studies/a/');
  const commit = `https://example.invalid/o/r/commit/${sha(30)}`;
  expect(page.texts(`.ph-chart a[href="${commit}"]`)).toContain('(2) 1,215× slower at 001eabc');
  expect(page.texts('.ph-chart').join()).toMatch(/Machine: 2\.0× faster at 000fabc.*gone/);
  expect(page.texts('figure tbody tr')[0]).toMatch(/^a ?1,215× slower at 001eabc ?2026-01-31: Flush <always> & wait$/);
  expect(page.texts('figure details tbody tr')).toHaveLength(40);
  expect(page.html).toContain('The step of one benchmark is in a: 1,215× slower at 001eabc');
  expect(page.html).not.toContain('javascript:');
  expect((await site.text('studies/a/f.csv')).split('\n')[1]).toBe(
    `0000abc,2026-01-01T12:00:00Z,${sha(0)},0.000002,0.00000201,0.00000202,0.000002005,0.000002015`,
  );
  expect(await deadLinks(site, '/')).toEqual([]);
});

test('/changes/ and its feed list the steps of a dataset that no figure shows, newest first', async () => {
  const site = planned(tempHub(data), { origin: 'https://hub.invalid', base: '/perf/' });
  const steps = ['a: 1,215× slower at 001eabc', 'Whole machine: 2.0× faster at 000fabc'];
  const page = await site.page('changes/');
  expect(page.texts('.change-group li').map((text) => text.split(' (')[0])).toEqual(steps);
  expect(page.texts('.change-group h2')).toEqual(['Flush <always> & wait', 'Change 15']);
  expect(page.values('link[type="application/atom+xml"]', 'href')).toEqual(['/perf/changes/feed.xml']);

  const [parser, texts] = [new SaxesParser(), { title: [], id: [], updated: [] }];
  let open = '';
  parser.on('opentag', ({ name }) => (open = name));
  parser.on('text', (text) => text.trim() && texts[open]?.push(text));
  parser.write(await site.text('changes/feed.xml')).close();
  expect(texts.title.slice(1)).toEqual(steps);
  expect(texts.updated).toEqual(['2026-01-31T12:00:00Z', '2026-01-31T12:00:00Z', '2026-01-16T12:00:00Z']);
  expect(new Set(texts.id).size).toBe(3);
});

test("a hub's own page at /changes/ stays", async () => {
  const site = planned(tempHub({ ...data, 'content/changes.md': '# Our changes\n' }));
  expect((await site.page('changes/')).texts('h1')).toEqual(['Our changes']);
  expect((await site.page('data-changes/')).texts('.change-group')).toHaveLength(2);
});

/** A run a day, from 2026. Each row is of one run: its commit, its host and the time of `parse`. */
const csvHistory = (rows: [day: number, commit: string, host: string, time: number | ''][]) => ({
  'data/d.yaml': 'runs: { by: run }\n',
  'data/d.csv': `run,date,commit,host,scenario_id,time_s\n${rows
    .map(([day, commit, host, time], run) => {
      const start = `r${run},${new Date(Date.UTC(2026, 0, 1 + day)).toISOString()},${commit},${host}`;
      return `${start},parse,${time}\n${start},print,5\n`;
    })
    .join('')}`,
  'content/studies/a.mdx': studyOf(FIGURE),
});
const days = (count: number) => [...Array(count).keys()];

test('hosts that take turns each get their own chart and their own steps', async () => {
  const rows = days(20).flatMap((day) => [
    [day, `c${day}`, 'linux', 10],
    [day, `c${day}`, 'macos', day < 12 ? 30 : 60],
  ]);
  const site = planned(tempHub(csvHistory(rows)));
  const charts = (await site.page('studies/a/')).texts('.ph-chart').join();
  expect(charts).toMatch(/parse on linux.*~10 s.*parse on macos.*~60 s.*2\.0× slower at c12/);
  expect(charts).not.toMatch(/New host|was /);
  expect((await site.text('studies/a/f.csv')).split('\n')[2]).toMatch(/,c0,macos,30,5$/);
  expect((await site.page('changes/')).texts('.change-group li')).toEqual([
    'parse on macos: 2.0× slower at c12 (Time, ~30 s → ~60 s)',
  ]);
});

test('one run on a borrowed host hides no step beside it', () => {
  const rows = days(20).map((day) => [day, `c${day}`, day === 10 ? 'other' : 'own', day < 10 ? 10 : 20]);
  expect(judged(csvHistory(rows)).json.steps.map(({ commit }) => commit)).toEqual(['c11']);
});

test.each([
  ['runs that lack the benchmark', (run) => [run, `c${run}`, 'h', run < 10 ? 10 : run < 14 ? '' : 20]],
  [
    'a year without runs',
    (run) => [run < 10 ? run : run + 365, `c${run < 10 ? run : run + 4}`, 'h', run < 10 ? 10 : 20],
  ],
])('a step after %s says since when it may have happened', async (_, row) => {
  const page = await planned(tempHub(csvHistory(days(24).map(row)))).page('changes/');
  expect(page.texts('.change-group li')).toEqual([
    'parse: 2.0× slower at c14 (Time, ~10 s → ~20 s; first measured since c9 of 2026-01-10)',
  ]);
});
