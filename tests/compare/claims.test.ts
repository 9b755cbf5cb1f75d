import { expect, test } from 'vitest';
import { rounds, studyOf } from '../engine/support.ts';
import { compared, steady } from './support.ts';

const FASTER = '<Claim of="b" is="better" to="a">b wins by <Speedup of="b" to="a" /></Claim>';
const hubOf = (body = FASTER, more = {}) => ({
  'data/d.csv': rounds({ a: steady(20), b: steady(10), c: steady(30) }),
  'content/studies/a.mdx': studyOf('x: name, y: time_ms', body),
  ...more,
});

test.each([
  ['holds on a slower host', { a: steady(300), b: steady(100) }, 'holds', 'clear', []],
  ['is broken beyond noise', { a: steady(10), b: steady(20) }, 'broken', 'clear', ['claim-broken']],
  ['is broken with noise unknown', { a: [10], b: [10.1] }, 'broken', 'unknown', ['claim-broken']],
  ['is broken within noise', { a: [8, 10, 12, 14], b: [9, 11, 13, 15] }, 'broken', 'unclear', []],
  ['is unclear', { b: [8, 10, 12, 14], a: [9, 11, 13, 15] }, 'unclear', 'unclear', []],
  ['lacks a scenario', { a: steady(20) }, 'unmeasured', 'unknown', []],
])('a claim that %s', (_, points, verdict, noise, errors) => {
  expect(compared(hubOf(), rounds(points))).toMatchObject({ claims: [{ verdict, noise, line: 8 }], errors });
});

test.each([
  ['of="b" is="best"', 5, 'broken'],
  ['of="b" is="best"', 15, 'holds'],
  ['of="b" is="best"', 10.001, 'unclear'],
  ['of="c" is="worst"', 40, 'broken'],
  ['of="a" is="top" value="2"', 5, 'broken'],
  ['of="a" is="top" value="2"', 25, 'holds'],
  ['is="below" value="35ms"', 40, 'broken'],
  ['of="b" is="below" value="35ms"', 40, 'holds'],
  ['of="b" is="better" to="a"', 5, 'holds'],
])('a claim with %s, on a run that adds a point at %d ms: %s', (props, time, verdict) => {
  const mine = rounds({ a: steady(20), b: steady(10), c: steady(30), d: steady(time) });
  expect(compared(hubOf(`<Claim ${props} />`), mine)).toMatchObject({
    claims: [{ verdict }],
    errors: verdict === 'broken' ? ['claim-broken'] : [],
  });
});

test('names the new point that breaks a claim, which has no published ratio', () => {
  const hub = hubOf('<Claim of="b" is="best">b is the fastest</Claim>', {
    'data/d.csv': rounds({ a: steady(20), b: steady(10) }),
  });
  const { sections } = compared(hub, rounds({ a: steady(20), b: steady(10), d: steady(5) }));
  expect(sections[0]?.tables[0]?.rows[0]?.cells).toEqual([
    'Broken',
    '–',
    '2.0×',
    expect.stringContaining('b must be lower than d'),
  ]);
});

test('a new system can take first place in a ranking', () => {
  const suite = (paces) =>
    `system,test,time_ms\n${Object.entries(paces)
      .flatMap(([system, pace]) => [1, 2, 3, 4, 5, 6, 7].map((one) => `${system},t${one},${one * pace + 1}\n`))
      .join('')}`;
  const hub = {
    'data/d.csv': suite({ a: 2, b: 4 }),
    'content/studies/a.mdx': studyOf('kind: ranking, x: system, over: test, y: time_ms', '<Claim of="a" is="best" />'),
  };
  const verdictWith = (pace) => compared(hub, suite({ a: 2, b: 4, c: pace })).claims[0]?.verdict;
  expect([verdictWith(1), verdictWith(3)]).toEqual(['broken', 'holds']);
});

const withTests = (tests) =>
  `system,test,time_ms\n${tests.map(([a, b], test) => `a,t${test},${a}\nb,t${test},${b}\n`).join('')}`;

test.each([
  ['kind: ranking, x: system, over: test, y: time_ms', 'of="a" is="best"'],
  ['x: test, series: system, y: time_ms', 'series="a" is="better" toSeries="b" overall'],
  ['x: test, series: system, y: time_ms', 'series="a" is="better" toSeries="b"'],
])('new tests count in a figure with %s, against a claim with %s', (figure, props) => {
  const old = Array(7).fill([1, 2]);
  const hub = { 'data/d.csv': withTests(old), 'content/studies/a.mdx': studyOf(figure, `<Claim ${props} />`) };
  const verdictWith = (times) => compared(hub, withTests([...old, ...Array(20).fill(times)])).claims[0]?.verdict;
  expect([verdictWith([9, 1]), verdictWith([1, 9])]).toEqual(['broken', 'holds']);
});

test('a new setting can put another system ahead on a front', () => {
  const old = 'system,effort,recall,qps\na,1,0.8,900\na,2,0.95,500\nb,1,0.8,800\nb,2,0.95,300\n';
  const hub = {
    'data/d.csv': old,
    'data/d.yaml': 'columns: { recall: { better: higher } }\n',
    'content/studies/a.mdx': studyOf(
      'kind: line, frontier: true, x: recall, y: qps, series: system',
      '<Claim series="a" is="best" atX="0.9" />',
    ),
  };
  const verdictWith = (qps) => compared(hub, `${old}b,3,0.92,${qps}\n`).claims[0]?.verdict;
  expect([verdictWith(700), verdictWith(400)]).toEqual(['broken', 'holds']);
});

test.each([
  ['', 1],
  [', point: effort', 0],
])('says when the points of a front pass for rounds, with "%s"', (point, count) => {
  const rows = 'system,effort,recall,qps\na,1,0.8,900\na,2,0.95,500\n';
  const { warnings, errors } = compared(
    {
      'data/d.csv': rows,
      'data/d.yaml': 'columns: { recall: { better: higher } }\n',
      'content/studies/a.mdx': studyOf(`kind: line, frontier: true, x: recall, y: qps, series: system${point}`, ''),
    },
    rows,
  );
  expect(errors).toEqual([]);
  expect(warnings.filter((code) => code === 'possible-parameter')).toHaveLength(count);
});

test('the order of a run with a new point moves no baseline', () => {
  const mine = rounds({ c: steady(5), d: steady(1), a: steady(20), b: steady(10) });
  expect(compared(hubOf('<Claim of="b" is="better" />'), mine).claims).toMatchObject([{ verdict: 'holds' }]);
});

test('sets the published ratio beside the new one, in the published order and unit', () => {
  const { sections, claims, studies } = compared(hubOf(), 'name,time_s\nb,0.1\na,0.4\n');
  expect(claims[0]?.text).toBe('b wins by 4.0×');
  expect(studies[0]?.figures[0]?.points.map(({ x, value }) => [x, value])).toEqual([
    ['a', 400],
    ['b', 100],
    ['c', null],
  ]);
  expect(sections[0]?.tables.map(({ rows }) => rows[0]?.cells.slice(0, 4))).toEqual([
    ['Holds', '0.5×', '0.25×', 'b wins by 4.0× (single measurements; content/studies/a.mdx:8)'],
    ['a/f', 'b / a', '0.5×', '0.25×'],
  ]);
});

test('names what it skips, and tells that from a scenario without a value', () => {
  const lacking = compared(hubOf(), rounds({ a: [20] }));
  expect(lacking.skipped).toEqual(['b', 'c']);
  expect(lacking.sections[0]?.answer).toBe('Of 1 claim: 1 skipped.');
  expect(compared(hubOf(), rounds({ a: [20], b: ['n/a'] })).sections[0]?.answer).toBe('Of 1 claim: 1 not measured.');
});

test('warns of a claim whose cell is empty, though the scenario has other values', () => {
  const hub = hubOf(FASTER, { 'data/d.csv': 'name,time_ms,cpu_ms\na,20,1\nb,10,1\n' });
  const { errors, warnings } = compared(hub, 'name,time_ms,cpu_ms\na,20,1\nb,,1\n');
  expect(errors).toEqual([]);
  expect(warnings).toContain('claim-unmeasured');
  expect(compared(hub, 'name,time_ms,cpu_ms\na,20,1\n').warnings).not.toContain('claim-unmeasured');
});

test.each([
  ['other scenarios', rounds({ x: [1], y: [2] }), /No scenario here matches.*"x" and "y"/],
  ['other columns', rounds({ a: [1], b: [2] }, 'size_bytes'), /No measurement here matches.*"time_ms"/],
  ['no values', rounds({ a: ['n/a'], b: ['n/a'] }), /failed, or gave no value/],
])('a run with %s fails, whatever --fail-on says', (_, csv, message) => {
  const { errors, diagnostics } = compared(hubOf(), csv, { failOn: [] });
  expect(errors).toEqual(['nothing-matched']);
  expect(diagnostics[0]?.message).toMatch(message);
});

test('a claim in a guide counts, with --study too', () => {
  const hub = hubOf('', {
    'content/guides/g.mdx': '# G\n\n<Claim figure="a/f" of="b" is="best">Take b</Claim>\n',
    'content/studies/other.mdx': studyOf('x: name, y: time_ms', FASTER),
  });
  const { diagnostics, studies } = compared(hub, rounds({ a: [10], b: [20], c: [30] }), { study: 'a' });
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toMatchObject([
    { file: 'content/guides/g.mdx', line: 3 },
  ]);
  expect(studies.map(({ id }) => id)).toEqual(['a']);
});

test('a broken claim is a warning unless claims are gated', () => {
  const { errors, warnings } = compared(hubOf(), rounds({ a: [10], b: [20] }), { failOn: ['regressions'] });
  expect(errors).toEqual([]);
  expect(warnings).toContain('claim-broken');
});

test('a claim that only the published run breaks does not fail, and one that cannot be read does', () => {
  const mine = rounds({ a: [10], b: [20] });
  expect(compared(hubOf('<Claim of="a" is="better" to="b">a wins</Claim>'), mine).errors).toEqual([]);
  expect(compared(hubOf('<Claim of="a" is="beter" to="b">a wins</Claim>'), mine).errors).toHaveLength(1);
});

test('a claim on fixed runs is not passed off as judged', () => {
  const pinned = { 'content/studies/a.mdx': studyOf('x: name, y: time_ms, runs: main', FASTER) };
  const { claims, sections } = compared(hubOf('', pinned), rounds({ a: [10], b: [20] }));
  expect(claims).toEqual([]);
  expect(sections[0]?.notes.join()).toContain('Not judged again: 1 claim');
});

test('a ratio to zero is an error, and never a claim that holds', () => {
  const { claims, errors } = compared(
    hubOf('<Claim of="b" is="better" to="a" by="1.5x">b wins</Claim>'),
    rounds({ a: [20], b: [0] }),
  );
  expect([claims[0]?.verdict, errors]).toEqual(['unmeasured', ['no-ratio']]);
});

test('names a column that a figure needs and the run lacks', () => {
  const csv = (column: string) => `name,${column},rate_qps\na,2,1\nb,1,1\n`;
  const { diagnostics } = compared(hubOf(FASTER, { 'data/d.csv': csv('time_ms') }), csv('tme_ms'));
  expect(diagnostics.find(({ code }) => code === 'column-skipped')?.fix).toContain('"tme_ms"');
});

test('a decision falls with a claim that the run refutes, and only then', () => {
  const hub = hubOf(`<Decision question="Switch?" answer="Yes">\n\n${FASTER}\n\n</Decision>`);
  const swapped = rounds({ a: steady(10), b: steady(20), c: steady(30) });
  expect(compared(hub, swapped).errors).toEqual(['decision-broken', 'claim-broken']);
  expect(compared(hub, swapped, { failOn: [] })).toMatchObject({
    errors: [],
    warnings: expect.arrayContaining(['decision-broken']),
  });
  expect(compared(hub, rounds({ a: [8, 10, 12, 14], b: [9, 11, 13, 15] })).errors).toEqual([]);
  expect(compared(hub, rounds({ a: steady(20) })).errors).toEqual([]);
});
