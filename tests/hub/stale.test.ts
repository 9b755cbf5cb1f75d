import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { listFiles, readText, tempFolder } from '../support/hub.ts';
import { hubWith, reportOn } from './support.ts';

const swapping = (a: string, b: string): string =>
  hubWith('data/dns/2026-08-04.csv', (csv) => csv.replace(a, '\0').replace(b, a).replace('\0', b));

/** Each broken claim's page and words. Each must also be an error on the line where the claim starts. */
function brokenIn(root: string): [string, string][] {
  const { claims, diagnostics } = reportOn(root);
  const broken = claims.filter(({ verdict }) => verdict === 'broken');
  for (const { file, line } of broken) {
    expect(diagnostics).toContainEqual(
      expect.objectContaining({ severity: 'error', code: 'claim-broken', file, line }),
    );
    expect(readText(root, file).split('\n')[line - 1]).toContain('<Claim');
  }
  return broken
    .map(({ file, text }): [string, string] => [file.replace(/^content\/|\.mdx$/g, ''), text])
    .sort(([a], [b]) => Number(a > b) - Number(a < b));
}

const saying = (words: string) => expect.stringContaining(words);

test("swapping the runtimes' fast QPS breaks the sentences that became false, and no others", () => {
  // Two sync workers now beat both split_io and four sync workers.
  expect(brokenIn(swapping('76269.905932', '138744.166611'))).toEqual([
    ['guides/dataplane-runtime-tuning', saying('split_io led')],
    ['guides/dataplane-runtime-tuning', saying('each doubling')],
    ['scenarios/dns/scale-split-io-forward-fast', saying('its median is above')],
    ['studies/ingress-concurrency-sync', saying('Every doubling helps')],
    ['studies/sync-vs-split-io', saying('With a fast upstream')],
  ]);
});

test('swapping full and no dnstap export breaks the studies and the guide that share those rows', () => {
  expect(brokenIn(swapping('77696.739395', '68939.904078'))).toEqual([
    ['guides/event-export', saying('throughput was')],
    ['guides/event-export', saying('cheaper than the full export')],
    ['guides/event-export', saying('throughput was still')],
    ['studies/dnstap-emit-tax', saying('With full dnstap export')],
    ['studies/dnstap-emit-tax', saying('Sampling wins')],
    ['studies/dnstap-emit-tax', saying('it is not free')],
    ['studies/metrics-dnstap-combined-tax', saying('with dnstap alone')],
  ]);
});

test('a stale hub is not built', async () => {
  const out = tempFolder();
  const { status, stderr } = await runCli(['build', '--hub', swapping('76269.905932', '138744.166611'), '--out', out]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/content\/guides\/dataplane-runtime-tuning\.mdx:\d+: error claim-broken/);
  expect(listFiles(out)).toEqual([]);
});

test.each([
  ['p50', '30,0.09,0.38'],
  ['p99', '0.03,30,0.38'],
  ['p99.9', '0.03,0.09,30'],
])('a residual of 30 µs at %s fails at the decision', (_, residual) => {
  const root = hubWith('data/sram20/baseline.csv', (csv) => csv.replace('0.03,0.09,0.38', residual));
  const file = 'content/studies/sram20-latency-attribution.mdx';
  const lines = readText(root, file).split('\n');
  const line = lines.findIndex((text) => text.startsWith('<Decision')) + 1;
  expect(reportOn(root).diagnostics).toContainEqual(
    expect.objectContaining({ severity: 'error', code: 'decision-broken', file, line }),
  );
});
