import { selectAll } from 'hast-util-select';
import { toString as textOf } from 'hast-util-to-string';
import { describe, expect, test } from 'vitest';
import { planned } from '../site/planned.ts';
import { runCli } from '../support/cli.ts';
import { repository } from '../support/hub.ts';

// Expected values are those that the sources published, or were worked out from their files without perfhub.
const site = planned(repository);

const COLUMNS = ['Runtime', 'Achieved QPS', 'Avg latency (ms)', 'Sent', 'Completed', 'Lost', 'Workers'];

async function read(route: string) {
  const page = await site.page(route);
  const rows = page.all('tr').map((row) => selectAll('th, td', row).map((cell) => textOf(cell).trim()));
  return { page, rows, text: page.texts('main').join(' '), items: page.texts('main li') };
}

test('the hub passes a strict check', async () => {
  const { status, stdout } = await runCli(['check', '--strict', '--json', '--hub', repository]);
  expect(JSON.parse(stdout).diagnostics).toEqual([]);
  expect(status).toBe(0);
});

describe('sync against split_io', async () => {
  const { page, rows, items } = await read('studies/sync-vs-split-io/');

  test('has its sections in order, and a disclaimer that links to the method', () => {
    expect(page.texts('main h2').slice(0, 7)).toEqual([
      'When this matters',
      'What we varied',
      'Evidence',
      'At a glance',
      'Takeaway',
      'Member scenarios',
      'Related guides',
    ]);
    expect(page.values('main a', 'href')).toContain('/method/');
  });

  test('has the published table rows', () => {
    expect(rows).toContainEqual(COLUMNS);
    expect(rows).toContainEqual(['sync', '76269.9', '26.1', '765379', '765379', '0', 'ingress=2']);
  });

  test('gives 1.8×, and says that its ranges overlap', () => {
    expect(items).toContainEqual(expect.stringMatching(/1\.8×.*\(~139k vs ~76k\).*ranges overlap/));
    expect(page.texts('.claim[data-verdict=unclear]')).toEqual([expect.stringContaining('1.8×')]);
  });

  test('gives 6889.8×, and says that its baseline lost 98%', () => {
    expect(items).toContainEqual(expect.stringMatching(/6889\.8×.*\(~39k vs ~6 QPS\)/));
    expect(page.texts('main p')).toContainEqual(expect.stringMatching(/6889\.8× \([^)]*98%/));
    // What the table's rounded values would give.
    expect(page.html).not.toContain('6856.2');
  });

  test('shows the record of a claim over the comparable runs', () => {
    expect(page.texts('details').find((work) => work.includes('1.8×'))).toContain(
      'Held in 1 of 3 comparable runs, and was unclear in 2',
    );
  });
});

describe('ingress workers', async () => {
  const { rows, items, text } = await read('studies/ingress-concurrency-sync/');

  test('has the published table rows', () => {
    expect(rows).toContainEqual(['Ingress workers', ...COLUMNS]);
    expect(rows).toContainEqual(['2', 'sync', '76269.9', '26.1', '765379', '765379', '0', 'ingress=2']);
  });

  test('gives each ratio from unrounded values, where rounded ones end in 6.2×', () => {
    const ratios = items.flatMap((item) => /([\d.]+×).* vs /.exec(item)?.[1] ?? []);
    expect(ratios).toEqual(['2.0×', '3.1×', '4.8×', '2.0×', '4.3×', '6.4×']);
  });

  test('gives the trend, here and in the guide', async () => {
    const trend = '~39k → ~76k → ~122k → ~188k';
    expect(text).toContain(trend);
    expect((await read('guides/dataplane-runtime-tuning/')).text).toContain(trend);
  });

  test('has a fit, and names the closed loop on the loss-free figure only', () => {
    expect(text).toMatch(/serial fraction at ~10%/);
    expect(text.match(/Closed loop/g)).toHaveLength(1);
  });
});

describe('the latency summary', async () => {
  const { rows, text } = await read('studies/sram20-latency-attribution/');

  test.each([
    ['submit→issue', '0.6', '6.9', '38.8'],
    ['issue→complete', '20.1', '51.1', '164.9'],
    ['complete→wakeup', '[Proxy]', '[Proxy]', '[Proxy]'],
    ['wakeup→sched', '[Proxy]', '[Proxy]', '[Proxy]'],
    ['Residual (Host)', '0.03', '0.09', '0.38'],
  ])('has the row %s', (...row) => {
    expect(rows).toContainEqual(row);
  });

  test('sets the sum against the total, and offers no tail shares', () => {
    expect(text).toMatch(/sum to 58\.1 µs, and the total's p99 is 55\.5 µs/);
    expect(text).toContain('Tail shares cannot be had from a summary');
  });

  test('lists its decision', async () => {
    expect((await read('decisions/')).text).toMatch(/preliminary.*Implement CQ polling\?\s*No/);
  });
});
