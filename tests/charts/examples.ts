import type { BarChart, Chart, ChartSeries, Curve, Datum, StackChart, XYChart } from '../../src/charts/chart.ts';

// Descriptions of every kind of chart, with the values that are hard to draw. All the data here is invented.

const printed = (value: number): string =>
  Math.abs(value) >= 1e4 && Math.abs(value) < 1e6 ? `~${Math.round(value / 1e3)}k` : `${Number(value.toPrecision(3))}`;

export const datum = (label: string, value: number | null, rest: Partial<Datum> = {}): Datum => ({
  label,
  x: null,
  value,
  text: value === null ? 'not measured' : printed(value),
  spread: null,
  rounds: [],
  n: null,
  note: null,
  colour: null,
  ...rest,
});

export const spread = (low: number, high: number): Partial<Datum> => ({
  spread: { low, high, text: `${low.toFixed(1)}–${high.toFixed(1)}` },
  n: 5,
});

const noisy = (value: number): Partial<Datum> => ({
  ...spread(value * 0.88, value * 1.06),
  rounds: [0.88, 0.97, 1, 1.01, 1.06].map((share) => share * value),
});

export const series = (data: Datum[], name: string | null = null, colour = 0): ChartSeries => ({ name, colour, data });

const described = { title: 'Fast upstream', description: 'Queries answered each second.', notes: [] };
const qps = { title: 'Achieved QPS', scale: 'linear' } as const;
export const log = { value: { title: 'Time (ms)', scale: 'log' }, better: 'lower' } as const;

export const bars = (all: ChartSeries[], rest: Partial<BarChart> = {}): BarChart => ({
  ...described,
  kind: 'bar',
  categoryTitle: 'Runtime',
  categories: [...new Set(all.flatMap(({ data }) => data.map(({ label }) => label)))],
  value: qps,
  better: 'higher',
  series: all,
  ...rest,
});

export const barsOf = (values: (number | null)[], rest: Partial<BarChart> = {}): BarChart =>
  bars([series(values.map((value, index) => datum(`case ${index + 1}`, value)))], rest);

export const lines = (all: ChartSeries[], rest: Partial<XYChart> = {}): XYChart => ({
  ...described,
  kind: 'line',
  x: { title: 'Workers', scale: 'linear', ticks: 'data' },
  value: qps,
  better: 'higher',
  series: all,
  curves: [],
  rules: [],
  ...rest,
});

export const at = (x: number, value: number | null, rest: Partial<Datum> = {}): Datum =>
  datum(`${x}`, value, { x, ...rest });

export const lineOf = (values: (number | null)[], rest: Partial<XYChart> = {}): XYChart =>
  lines([series(values.map((value, index) => at(index + 1, value)))], rest);

export const stack = (names: string[], rows: [label: string, values: number[]][]): StackChart => ({
  ...described,
  kind: 'stack',
  value: { title: 'Latency (µs)', scale: 'linear' },
  parts: names.map((name, colour) => ({ name, colour })),
  bars: rows.map(([label, values]) => {
    const total = values.reduce((sum, value) => sum + value, 0);
    const parts = values.map((value) => ({
      value,
      text: `${value} µs (${Math.round((value / (total || 1)) * 100)}%)`,
    }));
    return { label, text: `${printed(total)} µs`, parts };
  }),
});

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));
/** Looks like noise, and is the same on every run. */
export const wobble = (index: number): number => (Math.sin(index * 12.9898) * 43758.5453) % 1;

const usl = (n: number): number => (40_000 * n) / (1 + 0.06 * (n - 1) + 0.004 * n * (n - 1));
const curve = (role: Curve['role'], label: string, from: number, to: number, law: (n: number) => number): Curve => ({
  role,
  label,
  colour: 0,
  points: times(25, (i) => from + ((to - from) * i) / 24).map((n) => [n, law(n)]),
});

const LONG = 'BenchmarkEncode/a rather long name with size=4096/and-no_end '.repeat(5).slice(0, 299);
const CJK = ['同期ランタイム', '分割入出力ランタイム（非同期・複数ワーカー・再利用ポート有効）', '한국어 이름 🚀'];
export const HOSTILE = [
  '</script><script>alert(1)</script>',
  'a\u0000b\u001b[31m\ud800\uffff',
  '"&amp;\' ]]> <!--',
  '__proto__',
];
const NAMES = 'sync split_io uring epoll kqueue threads fibers actors select poll aio green'.split(' ');
const SEGMENTS = ['connect', 'send', 'wait for the server', 'receive', 'unaccounted'];
const day = (index: number): string => new Date(Date.UTC(2024, 0, 1 + index)).toISOString().slice(0, 10);
const measuredX = { title: 'Throughput (QPS)', scale: 'linear', ticks: 'auto' } as const;

export const EXAMPLES: Record<string, Chart> = {
  'two bars': bars(
    [
      series([
        datum('sync', 76270, { ...spread(67095.7, 76380.6), colour: 0 }),
        datum('split_io', 138745, { ...spread(74000, 141200), colour: 1 }),
      ]),
    ],
    { notes: ['Whiskers show the range of 5 rounds.'] },
  ),
  'bars with a loss and a gap': bars([
    series([
      datum('sync', 5.7, { text: '~6 QPS', note: '98% lost', ...spread(5.1, 6.2) }),
      datum('split_io', 39000, noisy(39000)),
      datum('uring', null),
    ]),
  ]),
  'grouped bars': bars(
    NAMES.slice(0, 3).map((name, s) =>
      series(
        ['1', '2', '4'].map((x, i) => datum(x, 3e4 * (i + 1) + s * 2e4)),
        name,
        s,
      ),
    ),
    { categoryTitle: 'Workers' },
  ),
  'long labels': bars([series([LONG, ...CJK].map((label, i) => datum(label, 10 + i * 7)))]),
  'long groups': bars(
    [LONG, 'new'].map((name, s) =>
      series(
        [LONG, 'Decode/small'].map((x, i) => datum(x, 9 + i + s, { note: s ? null : '3% lost' })),
        name,
        s,
      ),
    ),
  ),
  'hostile bars': bars([series(HOSTILE.map((label, i) => datum(label, i + 1, { note: label })))], {
    title: HOSTILE.join(),
    description: HOSTILE.join(),
    notes: HOSTILE,
  }),
  'signed bars': barsOf([-40, 0, 25, 60]),
  'negative bars': barsOf([-4, -2.5]),
  'zero bars': barsOf([0, 0]),
  'one bar': barsOf([7]),
  'unmeasured bars': barsOf([null, null]),
  'no bars': barsOf([]),
  'log dots': barsOf([1e-9, 0, 3, -2, 1e12], log),
  'close log dots': bars([series([12, 30, 75].map((value, i) => datum(NAMES[i] ?? '', value, noisy(value))))], log),
  '200 bars': barsOf(times(200, (i) => 100 + 90 * wobble(i))),
  scaling: lines([series([1, 2, 4, 8].map((n) => at(n, usl(n) * (n === 4 ? 0.96 : 1.01), noisy(usl(n)))))], {
    curves: [
      curve('fit', 'USL fit', 1, 8, usl),
      curve('extrapolation', 'Extrapolation', 8, 16, usl),
      curve('ideal', 'Ideal scaling', 1, 16, (n) => 40_000 * n),
    ],
  }),
  'three lines': lines(
    NAMES.slice(0, 3).map((name, s) =>
      series(
        [1, 2, 4, 8, 16, 32, 64].map((n) =>
          at(n, usl(n) / (1 + s * 0.6), spread(usl(n) / (1.1 + s * 0.6), usl(n) / (0.95 + s * 0.6))),
        ),
        name,
        s,
      ),
    ),
    { x: { title: 'Workers', scale: 'log', ticks: 'data' } },
  ),
  'twelve lines': lines(
    NAMES.map((name, s) =>
      series(
        [1, 2, 4, 8, 16, 32, 64].map((n) => at(n, s === 2 && n === 8 ? null : usl(n) / (1 + s / 4))),
        name,
        s,
      ),
    ),
  ),
  'line with a gap': lines([
    series([at(1, 5.7, { note: '98% lost' }), at(2, 11), at(3, null), at(4, 24), at(5, 36, { note: '91% lost' })]),
  ]),
  'category line': lines(
    [
      series(
        [LONG, ...CJK].map((label, i) => datum(label, 10 + i * i)),
        LONG,
      ),
    ],
    { x: { title: LONG, scale: 'category', categories: [LONG, ...CJK] }, value: { title: LONG, scale: 'linear' } },
  ),
  'hostile lines': lines(
    HOSTILE.map((name, s) => series([at(1, s, { label: name }), at(2, s + 2)], name, s)),
    { rules: [{ role: 'step', x: 1.5, label: HOSTILE.join() }] },
  ),
  'short history': lines(
    [
      series(
        [51, 76, 74, 77].map((value, i) => at(i, value * 1e3, { label: day(i), ...spread(value * 930, value * 1030) })),
      ),
    ],
    {
      x: { title: 'Run', scale: 'linear', ticks: 'data' },
      rules: [{ role: 'break', x: 0.5, label: 'recipe changed' }],
    },
  ),
  'long history': lines(
    [
      series(
        times(1000, (i) => {
          const value = (i < 400 ? 100 : i < 750 ? 88 : 120) + 2 * wobble(i);
          return at(i, value, { label: day(i), ...spread(value - 3, value + 3) });
        }),
      ),
    ],
    {
      x: { title: 'Run', scale: 'linear', ticks: 'data' },
      rules: [
        { role: 'step', x: 400, label: '12% lower' },
        { role: 'break', x: 750, label: 'host changed' },
      ],
    },
  ),
  tail: lines(
    SEGMENTS.map((name, s) =>
      series(
        times(38, (i) => at(100 - 100 * 10 ** -(0.30103 + i * 0.09997), 3 ** s * (1 + (i / (9 + s * 3)) ** 3))),
        name,
        s,
      ),
    ),
    { ...log, x: { title: 'Percentile', scale: 'tail' } },
  ),
  'log line': lineOf([1e-9, 0, 3, -2, 1e12], log),
  'signed line': lineOf([-40, 0, 25, 60]),
  'level line': lineOf([5, 5, 5]),
  'nearly level line': lineOf([1000, 1004, 998]),
  'one point': lineOf([7]),
  'unmeasured line': lineOf([null, null]),
  'no line': lines([]),
  'latency against throughput': lines(
    [series([1, 2, 4, 8, 16, 32].map((n) => datum(`${n} clients`, 2 + n * 0.8, { x: usl(n) })))],
    { x: measuredX, value: { title: 'p99 latency (ms)', scale: 'linear' }, better: 'lower' },
  ),
  scatter: lines(
    [0, 1].map((s) =>
      series(
        NAMES.slice(s * 6, s * 6 + 6).map((name, i) =>
          datum(name, 50 + 45 * wobble(i + s * 6 + 1), { x: 5e4 + 4e4 * wobble(i + s * 9 + 40) }),
        ),
        s ? 'arm64' : 'x86-64',
        s,
      ),
    ),
    { kind: 'scatter', x: measuredX, value: { title: 'CPU (%)', scale: 'linear' }, better: 'lower' },
  ),
  cloud: lines([series(times(20_000, (i) => at(i, i / 200 + 20 * wobble(i) * wobble(i + 0.5))))], {
    kind: 'scatter',
    x: measuredX,
  }),
  stack: stack(SEGMENTS, [
    ['Typical request', [12, 6, 48, 9, 2]],
    ['Slowest 1%', [20, 31, 260, 64, 14]],
  ]),
  'odd stack': stack(
    [LONG, ...HOSTILE],
    [
      [LONG, [5, -3, 0, 8, 0.01]],
      ['none', [0, 0, 0, 0, 0]],
    ],
  ),
};
