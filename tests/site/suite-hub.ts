import { type Files, tempHub } from '../support/hub.ts';

// Invented results, of the size and with the names that real suites have.

const OPERATIONS = ['Serialize', 'Deserialize', 'RoundTrip', 'StreamDecode'];
const PAYLOADS = ['small_flat', 'deeply_nested', 'repeated_string', 'large_binary', 'sparse_optional'];
export const BENCHMARKS = OPERATIONS.flatMap((operation) =>
  PAYLOADS.map((payload) => `BenchmarkCodec${operation}/${payload}_message/compression=zstd/pool=on-16`),
);
export const LIBRARIES = [...'abcdefgh'].map((letter) => `library-${letter} v1.34 (reflection)`);

/** Each library takes a tenth of the first one's time more than the one before it. */
const codec = BENCHMARKS.flatMap((benchmark, test) =>
  LIBRARIES.flatMap((library, rank) =>
    [0, 1, 2, 3, 4].map((round) => `${benchmark},${library},${(test + 1) * (100 + 10 * rank) + round}\n`),
  ),
);

/** Request 900 is the slowest and request 700 the fastest, and the page shows only the first 500. */
const requests = Array.from({ length: 1200 }, (_, index) => {
  const time = { 900: '2s', 700: '3us' }[index] ?? `${10 + (index % 50)}ms`;
  return `${index % 2 ? 'new' : 'reused'},${index},${time}\n`;
});

export const MEASURES = Array.from({ length: 24 }, (_, index) => `measure_${index + 1}_ms`);
const wide = Array.from(
  { length: 60 },
  (_, row) => `lab,setup-${row},${MEASURES.map((_, column) => `${1000 * (row + 1) + column}.123456`)}\n`,
);

const FILES: Files = {
  'content/hub.yaml': 'logo: logo.svg',
  'public/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="40"><path d="M0 0h200v40z"/></svg>',
  'data/codec.csv': `benchmark,library,time_ns\n${codec.join('')}`,
  'data/requests.csv': `connection,request,time\n${requests.join('')}`,
  'data/wide.csv': `site,scenario_id,${MEASURES}\n${wide.join('')}`,
  'content/studies/bars.md': `---
{ title: Bars, data: codec, figures: { all: { x: benchmark, series: library, y: time_ns, scale: log } } }
---
`,
  'content/studies/ranking.mdx': `---
title: Ranking
question: Which library is the fastest?
data: codec
figures:
  overall: { kind: ranking, x: library, over: benchmark, y: time_ns }
  each: { kind: matrix, x: library, series: benchmark, y: time_ns }
---

<Claim figure="overall" of="${LIBRARIES[0]}" is="best" />
`,
  'content/studies/wide.mdx': `---
{ title: Wide, data: wide, figures: { last: { x: scenario_id, y: measure_20_ms } } }
---

<Claim of="setup-59" is="worse" to="setup-0">The last setup is slower than the first</Claim>.
`,
};

export const suiteHub = (): string => tempHub(FILES);
