import fc from 'fast-check';
import { expect, test } from 'vitest';
import { generatedTakeaway } from '../../src/kinds/present.ts';
import { workSentences } from '../../src/wording/claim.ts';
import { judged, studyOf } from './support.ts';

const SETTINGS = { seed: Number(process.env.PERFHUB_SEED ?? 14), numRuns: Number(process.env.PERFHUB_HUBS ?? 10) };

/** Each kind of measure, in two units. The second is a thousand times as fine. */
const MEASURES = [
  ['time_ms', 'time_us'],
  ['time_s', 'time_ms'],
  ['memory_mb', 'memory_kb'],
  ['speed', 'speed'],
];
const COLUMNS = `columns:
  memory_mb: { unit: MB, better: lower, label: Memory }
  memory_kb: { unit: kB, better: lower, label: Memory }
`;
const NAMES = [
  ['flat', 'tree', 'hash', 'list'],
  ['fast', 'slow', 'on', 'off'],
  ['1', '2', '4', '8'],
  ['split_io', 'Go', 'v1.2', 'best effort'],
];

const hubs = fc
  .record({
    measure: fc.constantFrom(...MEASURES),
    names: fc.constantFrom(...NAMES).chain((names) => fc.shuffledSubarray(names, { minLength: 2 })),
    tools: fc.constantFrom(['gzip'], ['gzip', 'zstd']),
    rounds: fc.constantFrom(1, 2, 3, 6),
    noise: fc.constantFrom(0, 0.02, 0.4),
    scale: fc.constantFrom(1, 100, 10_000),
    draws: fc.infiniteStream(fc.noBias(fc.integer({ min: 1, max: 40 }))),
  })
  .map(({ draws, ...shape }) => {
    const draw = (): number => draws.next().value;
    const rows = shape.tools.flatMap((tool) =>
      shape.names.flatMap((name) => {
        const level = 10 * draw() * shape.scale;
        const value = () => Math.round(level * (1 + (shape.noise * draw()) / 40));
        return Array.from({ length: shape.rounds }, () => ({ tool, name, thousandths: value() }));
      }),
    );
    return { ...shape, rows, order: rows.map(draw) };
  });
type Shape = typeof hubs extends fc.Arbitrary<infer Value> ? Value : never;

interface Form {
  isShuffled?: boolean;
  isMirrored?: boolean;
  isFine?: boolean;
  runs?: string[];
}

/** Every kind of claim and of number, about points that it names. */
function usesOf({ names: [a, b], tools, measure }: Shape): { claims: string[]; numbers: string[] } {
  const series = tools.length > 1 ? 'series="gzip"' : '';
  const pair = `${series} of="${a}" to="${b}"`;
  const limit = { time_ms: '2ms', time_s: '2s', memory_mb: '2MB', speed: '2kB/s' }[measure[0]];
  const claims = [
    ...['higher', 'lower', 'better', 'worse'].flatMap((is) =>
      ['', 'by="20%"', 'about="2x"', 'atMost="50%"'].map((margin) => `${pair} is="${is}" ${margin}`),
    ),
    `${pair} is="similar" within="30%"`,
    `${series} to="${b}" is="flat" within="3x"`,
    ...['best', 'worst', 'highest', 'lowest'].map((is) => `of="${a}" is="${is}"`),
    ...['above', 'below'].flatMap((is) => [`of="${a}" is="${is}" value="${limit}"`, `is="${is}" value="${limit}"`]),
    ...(tools.length > 1 ? ['better', 'worse'].map((is) => `series="gzip" toSeries="zstd" is="${is}"`) : []),
    ...(/^\d$/.test(a) ? ['is="rising"', 'is="falling"'] : []),
  ];
  const numbers = [
    ...['Ratio', 'Change', 'Speedup'].map((name) => `<${name} ${pair} />`),
    `<Value ${series} of="${a}" />`,
  ];
  return { claims, numbers };
}

function hubOf(shape: Shape, body: string[], { isShuffled, isMirrored, isFine, runs = ['n1', 'n2'] }: Form = {}) {
  const y = shape.measure[isFine ? 1 : 0];
  const x = /^\d$/.test(shape.names[0]) ? 'threads' : 'mode';
  const cells = shape.rows.map(({ tool, name, thousandths }) => [
    tool,
    name,
    isFine ? thousandths : thousandths / 1000,
  ]);
  const shuffled = [...cells.keys()].sort((a, b) => shape.order[a] - shape.order[b]).map((index) => cells[index]);
  const csv = (rows: unknown[][]) =>
    [['tool', x, y], ...rows].map((row) => `${(isMirrored ? row.toReversed() : row).join()}\n`).join('');
  const own =
    y === 'speed'
      ? `columns:\n  speed: { unit: ${isFine ? 'B/s' : 'kB/s'} }\n`
      : COLUMNS.replace(/ {2}memory_\w+.*\n/g, (line) => (line.includes(y) ? line : ''));
  return judged({
    [`data/d/${runs[0]}.csv`]: csv(cells),
    [`data/d/${runs[1]}.csv`]: csv(isShuffled ? shuffled : cells),
    'data/d.yaml': `published: latest\n${own === 'columns:\n' ? '' : own}`,
    'content/studies/a.mdx': studyOf(
      `x: ${x}, y: ${y}${shape.tools.length > 1 ? ', series: tool' : ''}`,
      body.join('\n\n'),
    ),
  });
}

const conclusions = ({ claims, quotes }: ReturnType<typeof judged>) => ({
  verdicts: claims.map(({ verdict, noise }) => `${verdict} ${noise}`),
  quotes,
});

const SIZES: Record<string, number> = { ns: 1e-9, µs: 1e-6, ms: 1e-3, kB: 1e3, MB: 1e6, GB: 1e9 };

function amountOf(text = ''): number {
  const [, digits, thousands, unit] = /^~([\d.]+)(k?) ([^/]+)/.exec(text) ?? [];
  return Number(digits) * (thousands ? 1e3 : 1) * (SIZES[unit] ?? 1);
}

test.each<[string, Form]>([
  ['the order of rows', { isShuffled: true }],
  ['the order of columns', { isMirrored: true }],
  ['the unit', { isFine: true }],
  ['the names of runs', { runs: ['v1.9.0', 'v1.10.0'] }],
])('%s changes no verdict and no quoted number', (_, form) => {
  fc.assert(
    fc.property(hubs, (shape) => {
      const { claims, numbers } = usesOf(shape);
      const body = [...claims.map((props) => `<Claim ${props} />`), ...numbers];
      const before = conclusions(hubOf(shape, body));
      expect([before.verdicts.length, before.quotes.length]).toEqual([claims.length, numbers.length]);
      const after = conclusions(hubOf(shape, body, form));
      // A value is rounded in the unit that it is shown in: ~0.45 ms is ~452 µs.
      if (form.isFine)
        expect(Math.abs(amountOf(after.quotes.pop()) / amountOf(before.quotes.pop()) - 1)).toBeLessThan(0.065);
      expect(after).toEqual(before);
    }),
    { ...SETTINGS, endOnFailure: true },
  );
});

test('where the order of rows does change what rests on it, there is a diagnostic', () => {
  fc.assert(
    fc.property(hubs, (shape) => {
      const series = shape.tools.length > 1 ? 'series="gzip"' : '';
      const body = [
        '<Claim is="rising" />',
        '<Claim is="better" />',
        '<Claim is="flat" within="2x" />',
        `<Trend ${series} />`,
      ];
      const [before, after] = [{}, { isShuffled: true }].map((form) => hubOf(shape, body, form));
      const isSame = JSON.stringify(conclusions(before)) === JSON.stringify(conclusions(after));
      const isReported = after.codes.some((code) => !before.codes.includes(code));
      expect(isSame || isReported).toBe(true);
    }),
    { ...SETTINGS, endOnFailure: true },
  );
});

test('every sentence that perfhub writes passes claim-words', () => {
  const messages = fc.sample(hubs, SETTINGS).flatMap((shape) => {
    const { claims } = usesOf(shape);
    const { evaluation, glance } = hubOf(
      shape,
      claims.map((props) => `<Claim ${props} />`),
    );
    const standing = [...evaluation.claims.values()].flatMap((claim, index) =>
      claim.verdict === 'broken' ? [] : { claim, props: claims[index] },
    );
    const general = [...glance, ...[...evaluation.studies.values()].flatMap(generatedTakeaway)];
    const body = standing.flatMap(({ claim, props }) =>
      [claim.text, ...workSentences(claim), ...general].map(
        (sentence) => `<Claim ${props}>${sentence.replace(/[<~_]/g, '\\$&')}</Claim>`,
      ),
    );
    const doubted = hubOf(shape, body).diagnostics.filter(({ code }) => /claim-words|mdx-syntax/.test(code));
    return doubted.map(({ message }) => message);
  });
  expect([...new Set(messages)]).toEqual([]);
});
