import { expect, test } from 'vitest';
import type { StudyResult } from '../../src/analysis/evaluation.ts';
import type { Figure } from '../../src/analysis/figure.ts';
import { claimsAsChosen } from '../../src/analysis/rerun/chosen.ts';
import { inlineChart } from '../../src/charts/svg/render.ts';
import { chartsOf, figureCsv, figureTables } from '../../src/kinds/present.ts';
import { explorationOf, type View } from '../../src/site/client/explore/exploration.ts';
import { readChosen, writeChosen } from '../../src/site/client/explore/own-choices.ts';
import { PUBLISHED, readQuery } from '../../src/site/client/explore/state.ts';
import { evaluated, opened } from '../compare/opened.ts';
import { study } from '../engine/support.ts';
import { everyKindHub } from '../support/every-kind.ts';

const resultOf = (id: string) => evaluated(everyKindHub()).studies.get(id) as StudyResult;
const openStudy = (id: string) => opened(evaluated(everyKindHub()), resultOf(id), { withHistories: true });

/** What Explore shows at an address, and the verdicts that follow. */
async function explored(id: string, query: string): Promise<View & { verdicts: string[]; texts: string[] }> {
  const study = await openStudy(id);
  const [{ name = '', state = PUBLISHED } = {}] = readQuery(`explore=${query}`);
  const figure = study.figures.find(({ spec }) => spec.slug === name) as Figure;
  const view = explorationOf(figure, study.figures)(state);
  const claims = claimsAsChosen(study, new Map([[figure, view.figure]])).map(({ now }) => now);
  return { ...view, verdicts: claims.map(({ verdict }) => verdict), texts: claims.map(({ text }) => text) };
}

const scores = ({ figure }: View) => figure.points.map(({ x, sample }) => `${x} ${sample.value?.toFixed(2)}`);
const everythingIn = ({ values, glance }: View): string =>
  JSON.stringify([values && figureTables(values), values && figureCsv(values), glance]);

test.each([
  // The cube roots of 8 and 16, and the root of 64.
  ['', ['bee 2.00', 'ant 2.52', 'cat 8.00'], 'holds'],
  ['&my.tests.not=scan', ['ant 1.00', 'bee 2.83', 'cat 8.00'], 'broken'],
  ['&my.missing=common', ['ant 1.00', 'bee 2.83', 'cat 8.00'], 'broken'],
  // cat's gap counts as 32, and the cube root of 2048 is 12.7.
  ['&my.missing=penalty', ['bee 2.00', 'ant 2.52', 'cat 12.70'], 'holds'],
  // Without ant, bee is the best on all three, and cat is 4 and 2 times worse.
  ['&my.systems.not=ant', ['bee 1.00', 'cat 2.83'], 'holds'],
  ['&my.systems.not=bee', ['ant 1.00', 'cat 8.00'], 'unmeasured'],
])("a reader's ranking at %j", async (query, expected, verdict) => {
  const view = await explored('suite', `rank${query}`);
  expect([scores(view), view.verdicts]).toEqual([expected, [verdict]]);
  expect(view.own?.summary === null).toBe(query === '');
});

test('two systems head to head', async () => {
  const { own } = await explored('suite', 'rank&first=ant&second=bee');
  expect(own?.headToHead?.tables[0]?.table.rows.map(({ cells }) => [cells[0], ...cells.slice(3)])).toEqual([
    ['write', 'ant', '4.0×'],
    ['read', 'ant', '2.0×'],
    ['scan', 'bee', '16.0×'],
  ]);
  expect(own?.headToHead?.lines.join(' ')).toMatch(
    /ant does better on 2 and bee on 1.*bee is ahead by 1\.26×.*unclear/,
  );
});

test('head to head, each test has the unit that suits it', () => {
  const { figure } = study(
    'system,test,time_ms\na,tiny,0.00012\nb,tiny,0.019\na,large,15\nb,large,124\n',
    'kind: ranking, x: system, over: test, y: time_ms',
  );
  const { own } = explorationOf(figure as Figure, [])({ ...PUBLISHED, first: 'a', second: 'b' });
  expect(own?.headToHead?.tables[0]?.table.rows.map(({ cells }) => cells.slice(0, 3))).toEqual([
    ['tiny', '0.12 µs', '19 µs'],
    ['large', '15 ms', '124 ms'],
  ]);
});

test("an SVG in Explore leaves the series' names to the panel's legend", () => {
  const rows = Array.from(
    { length: 18 },
    (_, at) => `test ${at >> 1},${at % 2 ? 'the first of two libraries' : 'other'},${at + 1}\n`,
  );
  const { figure } = study(
    `test,library,time_ms\n${rows.join('')}`,
    'kind: line, x: test, y: time_ms, series: library',
  );
  const [chart] = chartsOf(figure as Figure, []);
  const timesNamed = (svg: string) => svg.split('>other<').length - 1;
  expect(timesNamed(inlineChart(chart, 'a', () => ''))).toBeLessThan(timesNamed(inlineChart(chart, 'a')));
});

test("a matrix's best follows what is ticked, and a claim never moves to another baseline", async () => {
  const grid = await explored('suite', 'grid&my.systems.not=ant&my.tests.not=write');
  const rows = figureTables(grid.values as Figure)[0]?.table.rows;
  expect(rows?.map(({ cells, styles }) => [cells[0], cells.length, styles?.[1]?.isBest === true])).toEqual([
    ['bee', 3, true],
    ['cat', 3, false],
  ]);
  expect(grid.verdicts).toEqual(['unmeasured']);
  expect((await explored('suite', 'wide&my.systems.not=cat')).verdicts).toEqual(['holds']);
  expect((await explored('suite', 'wide&my.systems.not=bee')).verdicts).toEqual(['unmeasured']);
});

test.each([
  ['suite', 'spread&hide=write', 'write', 'scan'],
  ['suite', 'front&hide=cat', 'cat', 'bee'],
  ['suite', 'lines&hide=bee', 'bee', 'cat'],
  ['suite', 'wide&my.tests.not=rate_qps', 'QPS', 'time_ms'],
  ['runs', 'trend&hide=arm', 'arm', 'x86'],
  ['runs', 'path&hide=wait', 'wait', 'poll'],
])('in %s, %s leaves the charts, the tables, the CSV and the sentences', async (id, query, gone, kept) => {
  const view = await explored(id, query);
  expect(everythingIn(view)).toContain(kept);
  expect(everythingIn(view)).not.toContain(gone);
  for (const { chart } of view.plots)
    expect(JSON.stringify({ ...chart, notes: [], description: '' })).not.toMatch(new RegExp(`\\b${gone}\\b`));
});

test.each(['suite', 'runs'])('every figure of %s starts as on the page, and draws every choice', async (id) => {
  const study = await openStudy(id);
  const { figures } = resultOf(id);
  for (const [index, figure] of study.figures.entries()) {
    const viewOf = explorationOf(figure, study.figures);
    const start = viewOf(PUBLISHED);
    expect(start.plots.map(({ chart }) => chart)).toEqual(chartsOf(figures[index] as Figure, figures));
    const names = start.plots.flatMap(({ legend }) => legend.map(({ name }) => name));
    const { own } = start;
    const ticks = (own?.lists ?? []).flatMap(({ key, options }) =>
      [options.slice(0, 1), options.slice(1), options].map((off) => ({
        own: writeChosen(own ?? { lists: [], menus: [] }, new Map([[key, off.map(({ name }) => name)]])),
      })),
    );
    const changes = [
      ...[...start.metrics, ...start.baselines].map(({ sets }) => sets),
      ...[...names.map((name) => [name]), names].map((hidden) => ({ hidden })),
      ...ticks,
      { scale: 'log' as const },
    ];
    for (const change of changes) {
      const view = viewOf({ ...PUBLISHED, ...change });
      claimsAsChosen(study, new Map(view.own?.summary ? [[figure, view.figure]] : []));
      const drawn = view.plots.map(({ chart }) => chart && inlineChart(chart, 'a'));
      expect(
        [drawn, everythingIn(view), view.warnings].join(),
        `${figure.spec.id} ${JSON.stringify(change)}`,
      ).not.toMatch(/NaN|undefined|cannot be drawn/);
    }
  }
});

test('runs that do not compare are warned of under any metric', async () => {
  for (const query of ['moved', 'moved&metric=memory_mb&baselineSeries=old'])
    expect((await explored('runs', query)).warnings).toEqual([expect.stringContaining('These runs differ in host')]);
});

test('a long choice has a short address, which is refused once the names change', () => {
  const offerOf = (count: number) => {
    const options = Array.from({ length: count }, (_, n) => ({ name: `test-${n}`, label: '' }));
    return { lists: [{ key: 'tests', title: 'Tests', options }], menus: [] };
  };
  const off = Array.from({ length: 160 }, (_, n) => `test-${n * 3}`).sort();
  const written = writeChosen(offerOf(500), new Map([['tests', off]]));
  expect(written.join().length).toBeLessThan(120);
  expect(readChosen(offerOf(500), written)).toEqual({ chosen: new Map([['tests', off]]), outdated: [] });
  expect(readChosen(offerOf(501), written)).toEqual({ chosen: new Map(), outdated: ['Tests'] });
});
