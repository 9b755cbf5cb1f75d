import { describe, expect, test } from 'vitest';
import { chartsOf, figureCsv, figureNotes, figureTables, generatedTakeaway } from '../../src/kinds/present.ts';
import { percentileOfSorted } from '../../src/stats/percentile.ts';
import { claimCaveat, quoteCaveat } from '../../src/wording/caveats.ts';
import { claimMark } from '../../src/wording/claim.ts';
import { rounds, study } from './support.ts';

const TIME = 'x: name, y: time_ms';
const BETTER = '<Claim of="b" is="better" to="a">so</Claim>';
const caveats = ({ evaluation }) => [...evaluation.quotes.values()].map(quoteCaveat);
const claimOf = ({ evaluation }) => [...evaluation.claims.values()][0];
const takeaway = ({ evaluation }) => generatedTakeaway(evaluation.studies.get('a'))[0];

describe('failed rounds', () => {
  test.each([
    ['name,time_ms,errors\na,9,0\na,10,0\nb,5,0\nb,,1\nb,,1\nb,6,0\n', '2 of 4 rounds failed'],
    [rounds({ a: [9, 10], b: [5, '[timeout]', 6] }), '1 of 3 rounds failed: timeout'],
    [rounds({ a: [9, 10], b: [5, 'n/a', 6] }), '1 of 3 rounds not measured'],
  ])('stand beside the value everywhere, and weaken the claim', (csv, text) => {
    const hub = study(csv, TIME, `${BETTER} <Value of="b" /> <Ratio of="b" /> <Value of="a" />`);
    const { figure } = hub;
    expect([hub.codes, hub.claims[0].verdict]).toEqual([['claim-unclear'], 'unclear']);
    expect([claimMark(claimOf(hub)), claimCaveat(claimOf(hub))]).toEqual([
      'unclear: flawed measurements',
      `b: ${text}`,
    ]);
    expect(caveats(hub)).toEqual([text, `b: ${text}`, null]);
    expect(figureTables(figure)[0].table.rows.map(({ note }) => note)).toEqual([null, text]);
    expect(chartsOf(figure, [figure])[0].series[0].data[1].note).toBe(text.split(':')[0]);
    expect([hub.glance[0], takeaway(hub)]).toEqual([expect.stringContaining(text), expect.stringContaining(text)]);
  });

  test('a point that wholly failed neither wins nor stops another from being claimed', () => {
    const best = (of) =>
      study('name,time_ms,err\na,2,\nb,0,oom\nc,3,\n', TIME, `<Claim of="${of}" is="best">so</Claim>`, {
        'data/d.yaml': 'failed: err',
      });
    expect([best('a').claims[0].verdict, best('b').claims[0].verdict]).toEqual(['unclear', 'unmeasured']);
    expect(claimCaveat(claimOf(best('a')))).toBe('b failed: oom');
    expect(best('a').glance[0]).toMatch(/^b failed, so/);
  });

  test('failed requests stand beside a percentile', () => {
    const hub = study('t_ms,err\n1,\n2,\n0,reset\n', 'kind: latency, total: t_ms', '<Value of="total" at="p50" />', {
      'data/d.yaml': 'failed: err',
    });
    expect([hub.codes, caveats(hub)]).toEqual([[], ['1 of 3 requests failed: reset; few samples']]);
  });
});

test('a time of zero or less is reported, and never wins', () => {
  const hub = study(rounds({ a: [10], b: [-1], c: [0], d: [20] }), `${TIME}, sort: best`);
  expect(hub.diagnostics).toMatchObject([{ code: 'time-not-positive', line: 3 }]);
  expect([takeaway(hub), hub.figure.categories[0]]).toEqual([expect.stringMatching(/^a does best/), 'a']);
});

describe('rows that come twice', () => {
  const codes = (rows) => study(`name,time_ms\n${rows}`, TIME, BETTER).codes;
  const once = 'a,20.13\nb,20.02\n';

  test.each([
    ['the whole file', once + once],
    ['sorted afterwards', 'a,20.13\na,20.13\nb,20.02\nb,20.02\n'],
    ['among other rows', `a,20.31\nb,19.98\n${once}${once}a,20.17\nb,19.87\n`],
    ['coarse rounds', 'a,20\na,21\na,22\nb,10\nb,11\nb,12\n'.repeat(2)],
  ])('are reported: %s', (_, rows) => expect(codes(rows).sort()).toEqual(['claim-unclear', 'duplicate-rows']));

  test.each([
    ['steady coarse values', 'a,20\nb,10\n'.repeat(3)],
    ['one equal pair', `${once}a,20.13\nb,20.04\n`],
  ])('are not seen in %s', (_, rows) => expect(codes(rows)).toEqual([]));
});

test('a name in doubt gives no winner, and settles by a declaration', () => {
  const hub = (yaml) =>
    study(rounds({ a: [120], b: [30] }, 'widgets_s'), 'x: name, y: widgets_s', BETTER, { 'data/d.yaml': yaml });
  expect([hub('').codes, takeaway(hub(''))]).toEqual([
    ['ambiguous-name', 'claim-unclear'],
    expect.not.stringContaining('best'),
  ]);
  expect(hub('columns: { widgets_s: { better: lower } }')).toMatchObject({
    codes: [],
    figure: { metric: { unit: 's' } },
  });
  expect(hub('columns: { widgets_s: { unit: /s } }').codes).toEqual(['claim-broken']);
});

test('a page that took such a name for a time still builds', () => {
  const csv = 'name,build_s,tests_s,rows_s\na,1,2,3\nb,2,3,4\n';
  const severities = (figure, body = '') =>
    study(csv, figure, body).diagnostics.map(({ severity, code }) => `${severity} ${code}`);
  expect(severities('x: name, y: [build_s, tests_s, rows_s]')).toEqual([
    'warning ambiguous-name',
    'warning ambiguous-name',
  ]);
  expect(severities('x: name, y: tests_s', '<Claim of="a" is="below" value="2500ms">so</Claim>')).toEqual([
    'warning ambiguous-name',
  ]);
});

test('a figure takes the unit of its own rows', () => {
  const csv =
    'name,mode,Score,Unit\na,avgt,2,ms/op\nb,avgt,3,ms/op\nc,avgt,4,ms/op\na,thrpt,500,ops/s\nb,thrpt,300,ops/s\n';
  const hub = study(csv, 'x: name, y: Score, where: { mode: thrpt }', '<Value of="b" metric="Score" />');
  expect([hub.codes, hub.figure.metric.better, hub.quotes]).toEqual([[], 'higher', ['~300 ops/s']]);
  expect(figureTables(hub.figure)[0].table.rows.map(({ cells }) => cells[1])).toEqual(['500', '300']);
  expect(study(csv, 'x: name, y: Score, series: mode').codes).toEqual(['mixed-units']);
});

test('readers see labels, while props, JSON and CSV keep the raw value', () => {
  const yaml =
    'columns:\n  name: { labels: { a: Alpha }, links: { b: "https://example.org/" } }\n  mode: { labels: { x: Cold }, code: true }';
  const { figure, json, glance } = study('name,mode,time_ms\na,x,1\nb,x,2\n', `${TIME}, series: mode`, '', {
    'data/d.yaml': yaml,
  });
  expect(figure.points.map(({ title }) => title)).toEqual(['Cold on Alpha', 'Cold on b']);
  expect(glance[0]).toMatch(/^Cold: b is about 2.0× Alpha/);
  expect(chartsOf(figure, [figure])[0]).toMatchObject({ categories: ['Alpha', 'b'], series: [{ name: 'Cold' }] });
  expect(figureTables(figure)[0].table.rows[1]).toMatchObject({
    cells: ['Cold', 'b', '2'],
    styles: [{ isCode: true }, { href: 'https://example.org/' }, undefined],
  });
  expect([json.points[0], figureCsv(figure)]).toMatchObject([
    { x: 'a', series: 'x' },
    'mode,name,time_ms\nx,a,1\nx,b,2\n',
  ]);
});

describe('percentile rules', () => {
  // NumPy 2.4: percentile([1, 2, 4, 8, 16], p, method=…), with inverted_cdf for nearest-rank.
  test.each([
    ['nearest-rank', [1, 1, 2, 4, 16, 16]],
    ['linear', [1, 1.8, 3.2, 4, 12.8, 16]],
  ])('%s agrees with NumPy', (rule, expected) => {
    const values = [0, 20, 40, 50, 90, 100].map((p) => percentileOfSorted([1, 2, 4, 8, 16], p, rule));
    expect(values).toEqual(expected.map((value) => expect.closeTo(value, 12)));
  });

  const requests = (rule, body) =>
    study(`t_ms\n${'1\n'.repeat(990)}${'100\n'.repeat(10)}`, `kind: latency, total: t_ms${rule}`, body);

  test.each([
    ['', 100, 'next-rank'],
    [', percentileRule: nearest-rank', 1, 'nearest-rank'],
    [', percentileRule: linear', 1.99, 'linear'],
  ])('"%s" gives a p99 of %s, and is named on the page', (rule, value, name) => {
    const { json, figure } = requests(rule, '');
    expect(json.latency[0].percentiles[99]).toBeCloseTo(value, 10);
    expect(
      figureNotes(figure)
        .map(({ text }) => text)
        .join(),
    ).toContain(`the ${name} rule`);
  });

  test.each([
    ['below', '50ms', 'unclear'],
    ['above', '50ms', 'unclear'],
    ['below', '200ms', 'holds'],
    ['above', '200ms', 'broken'],
  ])('a p99 %s %s is %s', (is, value, verdict) => {
    expect(requests('', `<Claim of="total" is="${is}" value="${value}">so</Claim>`).claims[0].verdict).toBe(verdict);
  });
});
