import { describe, expect, test } from 'vitest';
import { chartsOf, figureNotes, figureTables } from '../../src/kinds/present.ts';
import { study } from './support.ts';

const KEYS = 'kind: latency, segments: [queue_us, work_us], total: total_us';
/** Queueing takes 1 µs, and 70 µs in the last 1% of requests. Work takes 20 µs, and 10 µs are in neither. */
const request = (index, count) => {
  const queue = index >= count * 0.99 ? 70 : 1;
  return `${queue},20,${queue + 30}`;
};
const requests = (count, row = request) =>
  `queue_us,work_us,total_us\n${Array.from({ length: count }, (_, index) => `${row(index, count)}\n`).join('')}`;

describe('from raw samples', () => {
  test('a percentile is the sorted sample at floor(n·p)', () => {
    const { json } = study(
      requests(1000, (index) => `${999 - index},0,${999 - index}`),
      KEYS,
    );
    expect(json.latency[0].percentiles).toEqual({ 50: 500, 99: 990, 99.9: 999 });
  });

  test('the tail is attributed, and what no segment covers has its own row', () => {
    const { json, figure, glance } = study(requests(1000), KEYS);
    expect(json.latency.map(({ column, tailShare }) => [column, tailShare])).toEqual([
      ['queue_us', 0.7],
      ['work_us', 0.2],
      ['total_us', 1],
    ]);
    expect(figureTables(figure)[1].table.rows[2].cells).toEqual(['Unaccounted', '10', '10.0%', '10', '32.3%']);
    expect(glance).toEqual([
      expect.stringMatching(/^Queue owns the tail: 70% .* 10 requests .* 3% of a typical/),
      expect.stringMatching(/^Queue grows most/),
    ]);
  });

  test('references take at and toAt', () => {
    const body = `<Value of="queue_us" at="tail-share" /> <Ratio of="Queue" at="p99" toAt="p50" /> <Value of="sum" at="p99" />
<Claim of="queue_us" at="p99" is="highest">at p99</Claim> <Claim of="queue_us" at="p50" is="highest">at p50</Claim>`;
    const { quotes, claims } = study(requests(1000), KEYS, body);
    expect([quotes, claims.map(({ verdict }) => verdict)]).toEqual([
      ['~70%', '70.0×', '~90 µs'],
      // Exactly 1% of the requests are slow, so by nearest rank the p99 is that of the others.
      ['unclear', 'broken'],
    ]);
  });

  test('a percentile with too few samples beyond it is flagged', () => {
    const { figure } = study(requests(1000), KEYS);
    expect(figureTables(figure)[0].table.rows[0].cells).toEqual(['Queue', '1', '70', '70 †']);
    expect(figureNotes(figure).map(({ text }) => text)).toEqual([
      expect.stringContaining('Percentiles do not add'),
      expect.stringContaining('p99.9 takes 10000 requests'),
      expect.stringContaining('the next-rank rule'),
    ]);
  });

  test('overlaps, negative durations and gaps are reported at their first line', () => {
    const { diagnostics } = study('queue_us,work_us,total_us\n1,2,3\n5,5,6\n-1,2,3\n5,5,6\n,1,2\n', KEYS);
    expect(diagnostics.map(({ code, line, severity }) => [code, line, severity])).toEqual([
      ['overlapping-segments', 3, 'warning'],
      ['negative-duration', 4, 'warning'],
      ['incomplete-requests', 6, 'warning'],
    ]);
  });

  test('modes are never pooled in silence, while ids are no modes', () => {
    const csv = (label) =>
      `label,queue_us,work_us,total_us\n${[1, 2, 3, 4].map((n) => `${label(n)},${n},1,${n + 1}\n`).join('')}`;
    const modes = csv((n) => (n > 2 ? 'b' : 'a'));
    expect(study(modes, KEYS).codes).toEqual(['mixed-scenarios']);
    expect(
      study(modes, `${KEYS}, series: label`, '<Ratio of="total_us" series="b" toSeries="a" at="p50" />').quotes,
    ).toEqual(['1.7×']);
    expect(
      study(
        csv((n) => `request-${n}`),
        KEYS,
      ).codes,
    ).toEqual([]);
  });

  test('the charts do not grow with the number of requests', () => {
    const marks = (count) => {
      const { figure } = study(requests(count), KEYS);
      return chartsOf(figure, [figure])[1].series[0].data.map(({ x }) => x);
    };
    expect(marks(30_000)).toEqual(marks(10_000));
    expect([marks(10_000).at(-1), marks(100).at(-1)]).toEqual([99.99, 99]);
  });
});

describe('from a summary', () => {
  const csv = 'segment,p50_us,p99_us\nsubmit,0.6,6.9\ndevice,20.1,51.1\nwakeup,[Proxy],[Proxy]\ntotal,,55.5\n';
  const keys = 'kind: latency, x: segment, total: total, percentileColumns: { 50: p50_us, 99: p99_us }';

  test('the table has placeholders, and the sum beside the total', () => {
    const { figure, codes } = study(csv, keys, '<Claim of="device" is="highest">device</Claim>');
    expect(codes).toEqual([]);
    expect(
      figureTables(figure)[0]
        .table.rows.slice(2)
        .map(({ cells }) => cells),
    ).toEqual([
      ['wakeup', '[Proxy]', '[Proxy]'],
      ['Sum of segments', '20.7', '58.0'],
      ['total', 'not measured', '55.5'],
    ]);
    expect(figureNotes(figure).at(-1).text).toMatch(/^Tail shares cannot be had from a summary/);
  });

  test('it has no tail share and no other percentile', () => {
    expect(study(csv, keys, '<Value of="device" at="tail-share" />\n<Value of="device" at="p90" />').codes).toEqual([
      'invalid-reference',
      'invalid-reference',
    ]);
  });
});
