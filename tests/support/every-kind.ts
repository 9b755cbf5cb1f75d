import { tempHub } from './hub.ts';

// Invented data, in powers of two. Each test's best takes 1 ms, so a time is its own ratio.
const TIMES = { ant: [1, 1, 16], bee: [2, 4, 1], cat: [8, 8, null] };
const TESTS = ['read', 'write', 'scan'];

const results = Object.entries(TIMES).flatMap(([system, times]) =>
  times.flatMap((time, test) =>
    time === null ? [] : [0.99, 1, 1.01].map((luck) => `${system},${TESTS[test]},${time * luck},${64 / time}\n`),
  ),
);

/** Twelve nights, and `parse` takes twice as long on `arm` from the seventh. */
const nights = Array.from({ length: 12 }, (_, night) => {
  const date = `2026-01-${String(night + 1).padStart(2, '0')}`;
  const wobble = (night % 3) / 100;
  const rows = [
    `parse,arm,${(night < 6 ? 10 : 20) + wobble},5`,
    `parse,x86,${8 + wobble},6`,
    `print,arm,${3 + wobble},7`,
    `print,x86,${2 + wobble},8`,
  ];
  return [
    [`data/nightly/${date}.csv`, `task,cpu,time_ms,memory_mb\n${rows.join('\n')}\n`],
    [`data/nightly/${date}.yaml`, `commit: c0ffee${night}\nhost: one\n`],
  ];
});

const requests = Array.from({ length: 400 }, (_, n) => `${n % 2 ? 'poll' : 'wait'},${n + 1},10,${n + 11}\n`);

let root: string | undefined;

/** A hub with a figure of every kind, and a claim on each that follows the run. No test may change it. */
export function everyKindHub(): string {
  root ??= tempHub({
    'data/suite.csv': `system,test,time_ms,rate_qps\n${results.join('')}`,
    'data/requests.csv': `mode,disk_us,reply_us,total_us\n${requests.join('')}`,
    'data/nightly.yaml': 'published: 2026-01-12\nparameters: [task, cpu]\n',
    ...Object.fromEntries(nights.flat()),
    'data/moved.yaml': 'published: new\n',
    'data/moved/old.csv': 'name,time_ms,memory_mb\na,4,1\nb,8,1\n',
    'data/moved/old.yaml': 'host: laptop\ndate: 2026-01-01\n',
    'data/moved/new.csv': 'name,time_ms,memory_mb\na,1,2\nb,3,2\n',
    'data/moved/new.yaml': 'host: server\ndate: 2026-01-02\n',
    'content/studies/suite.mdx': `---
title: Suite
data: suite
figures:
  rank: { kind: ranking, x: system, over: test, y: time_ms, missing: skip }
  ranks: { kind: ranking, x: system, y: [time_ms, rate_qps], facet: test, missing: skip }
  grid: { kind: matrix, x: system, series: test, y: time_ms }
  wide: { kind: matrix, x: system, y: [time_ms, rate_qps], where: { test: read }, baseline: bee }
  spread: { kind: distribution, x: system, series: test, y: time_ms }
  front: { kind: scatter, x: rate_qps, y: time_ms, point: test, series: system, frontier: true }
  panels: { x: system, y: time_ms, facet: test }
  lines: { kind: line, x: test, y: time_ms, series: system }
---

<Claim id="score" figure="rank" of="bee" is="below" value="2.2">bee scores <Value figure="rank" of="bee" /></Claim>.
<Claim figure="ranks" facet="read" of="cat" is="above" value="2" tentative />.
<Claim id="reader" figure="grid" of="ant" series="read" is="best" />.
<Claim figure="wide" of="ant" series="time_ms" is="better" />.
<Claim figure="spread" of="ant" series="write" is="better" to="bee" />.
<Claim figure="front" series="bee" atX="40" is="below" value="2ms" />.
<Claim figure="panels" facet="scan" of="bee" is="best" />.
<Claim figure="lines" of="scan" series="ant" is="worse" to="read" />.
`,
    'content/studies/runs.mdx': `---
title: Runs
data: nightly
figures:
  trend: { kind: history, facet: task, series: cpu, y: time_ms }
  path: { data: requests, kind: latency, segments: [disk_us, reply_us], total: total_us, series: mode }
  moved: { data: moved, x: name, y: time_ms, series: run }
  now: { data: moved, x: name, y: time_ms }
---

<Claim figure="trend" facet="print" series="x86" is="below" value="3ms" />.
<Claim figure="path" of="disk_us" series="poll" at="p50" is="highest" />.
<Claim figure="now" of="b" is="worse" to="a" about="3x" />.
`,
  });
  return root;
}
