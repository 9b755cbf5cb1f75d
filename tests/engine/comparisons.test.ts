import { describe, expect, test } from 'vitest';
import { figureNotes, generatedTakeaway } from '../../src/kinds/present.ts';
import { claimCaveat, quoteCaveat } from '../../src/wording/caveats.ts';
import { judged, rounds, study, studyOf } from './support.ts';

const TIME = 'x: name, y: time_ms';
const caveats = ({ evaluation }) => [...evaluation.quotes.values()].map(quoteCaveat);

describe('points that also differ in something else', () => {
  const THREADS = 'name,threads,time_ms\nflat,1,4\ntree,8,1\n';

  test('say so in a warning, under the figure, in the takeaway and beside a comparison', () => {
    const hub = study(THREADS, TIME, '<Claim of="tree" is="best">so</Claim> <Ratio of="tree" /> <Value of="tree" />');
    const sentence = expect.stringContaining('also differ in threads (1 for flat and 8 for tree)');
    expect(hub.diagnostics).toMatchObject([{ code: 'confounded', message: expect.stringContaining('"threads"') }]);
    expect([figureNotes(hub.figure)[0].text, generatedTakeaway(hub.evaluation.studies.get('a'))[0]]).toEqual([
      sentence,
      sentence,
    ]);
    const said = 'they also differ in threads';
    expect([...caveats(hub), ...[...hub.evaluation.claims.values()].map(claimCaveat)]).toEqual([said, null, said]);
  });

  test.each([
    ['a text setting', 'name,storage,time_ms\na,ssd,1\nb,tape,2\n', TIME],
    ['a host between series', 'name,impl,host,time_ms\nt,old,slow,2\nt,new,fast,1\n', `${TIME}, series: impl`],
  ])('are found by %s', (_, csv, figure) => expect(study(csv, figure).codes).toEqual(['confounded']));

  test.each([
    ['it is in x', THREADS, 'x: [name, threads], y: time_ms'],
    ['it is in the table', THREADS, `${TIME}, columns: [name, threads, time_ms]`],
    ['their names say so', 'name,threads,time_ms\nw1,1,4\nw8,8,1\n', TIME],
    ['it is a remark or a result', 'name,version,command,size,time_ms\na,v1,run x,70,1\nb,v2,run y,90,2\n', TIME],
    [
      'it belongs to the test',
      'name,impl,input_size,time_ms\nt,old,5,2\nt,new,5,1\nu,old,9,3\nu,new,9,2\n',
      `${TIME}, series: impl`,
    ],
  ])('raise no warning where %s', (_, csv, figure) => expect(study(csv, figure).codes).toEqual([]));
});

describe('since the run before', () => {
  const warningsFor = (points, figure = TIME, body = '') =>
    judged({
      'data/d.yaml': 'published: latest',
      'data/d/2026-01-01.csv': rounds({ flat: [20], tree: [10], zstd: [11] }),
      'data/d/2026-02-01.csv': rounds(points),
      'content/studies/a.mdx': studyOf(figure, body),
    }).diagnostics.filter(({ code }) => /^(?:baseline|point)-/.test(code));
  const resorted = { zstd: [9], flat: [20], tree: [10] };

  test('a default baseline that moved is reported', () => {
    expect(warningsFor(resorted)).toMatchObject([
      { code: 'baseline-moved', fix: expect.stringContaining('baseline: flat') },
    ]);
    expect([warningsFor(resorted, `${TIME}, baseline: flat`), warningsFor(resorted, `${TIME}, order: [flat]`)]).toEqual(
      [[], []],
    );
  });

  test('a new best is reported only where a sentence leans on it as the baseline', () => {
    const sorted = (body) => warningsFor(resorted, `${TIME}, sort: best`, body).length;
    expect(['', '<Ratio of="flat" to="zstd" />', '<Ratio of="flat" />'].map(sorted)).toEqual([0, 0, 1]);
  });

  test('a point that is gone is reported', () => {
    const points = { flat: [20], tree: [12] };
    expect(warningsFor(points)).toMatchObject([{ code: 'point-vanished', message: expect.stringContaining('"zstd"') }]);
    expect(warningsFor(points, `${TIME}, where: { name: { not: zstd } }`)).toEqual([]);
  });
});

test('an overall ratio says what it rests on, and series are ranked on the same points', () => {
  const csv = 'name,impl,time_ms\na,old,10\na,new,5\na,alt,4\nb,old,10\nb,new,n/a\nb,alt,40\n';
  const hub = study(
    csv,
    `${TIME}, series: impl, baselineSeries: old`,
    '<Overall series="new" /> <Overall series="alt" />',
  );
  expect([hub.quotes, caveats(hub)]).toEqual([
    ['0.5×', '1.3×'],
    ['on 1 of 2 points', null],
  ]);
  expect(hub.glance[2]).toMatch(/do not rank the series. On the 1 point that all have, new is 0.5× and alt is 0.4×/);
});

test('the values of one paragraph can be told apart', () => {
  const body =
    '<Claim of="a" is="best"><Value of="a" /></Claim> and <Value of="b" />, not <Value of="c" />.\n\nAlone, <Value of="a" />.';
  const { quotes, claims } = study(rounds({ a: [1.89], b: [2.12], c: [7.1] }), TIME, body);
  expect([quotes, claims[0].text]).toEqual([['~1.9 ms', '~2.1 ms', '~7 ms', '~2 ms'], '~1.9 ms']);
});
