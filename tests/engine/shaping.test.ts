import { describe, expect, test } from 'vitest';
import { hasFailed } from '../../src/analysis/data/caveat.ts';
import { rounds, study } from './support.ts';

const samples = ({ figure }) => figure.points.map(({ sample }) => sample);
const shown = (hub) => samples(hub).map(({ value, placeholder }) => value ?? placeholder);

describe('a failed row', () => {
  const failing = (csv) => study(`name,err,time\n${csv}`, 'x: name, y: time', '', { 'data/d.yaml': 'failed: err' });

  test('shows its reason in place of a value, whatever its cells hold', () => {
    const hub = failing('a,,2ms\nb,timeout: 10s,0ns\nc,137,killed\nd,true,1ms\ne,0,3ms\nf,FALSE,4ms\ng,null,\n');
    expect(shown(hub)).toEqual([2, '[failed: timeout: 10s]', '[failed: err 137]', '[failed]', 3, 4, null]);
    expect(samples(hub).map(hasFailed)).toEqual([false, true, true, true, false, false, false]);
    expect(hub.glance.join()).not.toMatch(/\b[bcd] does best/);
  });

  test('is a round of the same scenario, and is counted', () => {
    const [sample] = samples(failing('a,,2ms\na,crash,oops\na,crash,oops\na,oom,oops\na,,4ms\n'));
    expect(sample).toMatchObject({
      value: 3,
      n: 2,
      caveats: [{ kind: 'failed', count: 3, of: 5, reasons: ['crash', 'oom'] }],
    });
  });

  test('does not excuse a word in a row that did not fail', () => {
    expect(failing('a,crash,oops\nb,,1ms\nc,,2ms\nd,,3ms\ne,,oops\n').diagnostics).toMatchObject([
      { code: 'not-a-number', line: 6 },
    ]);
  });

  test('is told from a gap and from a placeholder', () => {
    const hub = study(
      rounds({ a: [1, '[timeout]'], b: [1, 'n/a', ''], c: ['[Proxy]'], d: ['[OOM]'] }),
      'x: name, y: time_ms',
    );
    expect(samples(hub).map(({ caveats }) => caveats)).toEqual([
      [{ kind: 'failed', count: 1, of: 2, reasons: ['timeout'] }],
      [{ kind: 'missing', count: 2, of: 3 }],
      [],
      [{ kind: 'failed', count: 1, of: 1, reasons: ['OOM'] }],
    ]);
  });
});

describe('a column of units', () => {
  test.each([
    ['value,unit', 'value', ''],
    ['Score,Units', 'Score', ''],
    ['time,unit', 'time', ''],
    ['real_time,time_unit', 'real_time', ''],
    ['t,in', 't', 'columns: { t: { unitFrom: in } }'],
  ])('in %s converts each row', (header, y, yaml) => {
    const hub = study(`name,${header}\na,900,us\nb,1.2,ms\nb,1400,us\n`, `x: name, y: ${y}`, '', {
      'data/d.yaml': yaml,
    });
    expect([hub.codes, shown(hub), hub.figure.metric.unit, hub.figure.metric.better]).toEqual([
      [],
      [900, 1300],
      'µs',
      'lower',
    ]);
  });

  test('never compares rows that do not convert', () => {
    const hub = study('name,value,unit\na,9,ms\nb,1,ops/s\nc,2,s\n', 'x: name, y: value');
    expect(shown(hub)).toEqual([9, '[in ops/s]', 2000]);
  });

  test('leaves alone a column that names the rows', () => {
    expect(shown(study('unit,value\nALU,3\nFPU,5\n', 'x: unit, y: value'))).toEqual([3, 5]);
  });
});

test('several summary rows keep their ranges', () => {
  const csv = 'name,time_ms,time_ms_min,time_ms_max,rounds\na,20,5,40,10\na,21,5,40,10\nb,18,4,41,10\nb,19,4,41,10\n';
  const hub = study(csv, 'x: name, y: time_ms', '<Claim of="b" is="better" to="a">so</Claim>');
  expect([hub.claims[0].verdict, samples(hub)[0]]).toMatchObject(['unclear', { n: 20, range: { low: 5, high: 40 } }]);
});

describe('labels, links and code', () => {
  const named = (column) =>
    study(rounds({ a: [1], b: [2] }), 'x: name, y: time_ms', '', { 'data/d.yaml': `columns:\n  name: ${column}` });

  test('name a value for readers', () => {
    const { figure, codes } = named('{ labels: { a: Alpha }, links: { b: "https://example.org/b" }, code: true }');
    expect([codes, figure.data.nameOf('name', 'a'), figure.data.nameOf('Name', 'b')]).toEqual([
      [],
      { text: 'Alpha', href: null, isCode: true },
      { text: 'b', href: 'https://example.org/b', isCode: true },
    ]);
  });

  test.each(['javascript:alert(1)', ' JavaScript:alert(1)', 'data:text/html,x', '//example.org', 'https://a b'])(
    'refuse the link %s',
    (href) => {
      const { figure, codes } = named(`{ links: { a: "${href}" } }`);
      expect([codes, figure.data.nameOf('name', 'a').href]).toEqual([['unsafe-link'], null]);
    },
  );

  test('warn of a value that no row has, and of two that would look alike', () => {
    expect(named('{ labels: { c: Gamma } }').codes).toEqual(['unknown-value']);
    expect(named('{ labels: { a: b } }').codes).toEqual(['duplicate-label']);
  });
});
