import { expect, test } from 'vitest';
import { miniChart } from '../../src/charts/svg/render.ts';
import { previewOf } from '../../src/document/parts/preview.ts';
import { rounds, study } from '../engine/support.ts';
import { times } from './examples.ts';

const TOOLS = rounds(Object.fromEntries(times(20, (i) => [`tool${i + 1}`, [10 * (i + 1)]])));

function toolsOnCard(keys: string, body: string): string[] {
  const { evaluation } = study(TOOLS, `x: name, y: time_ms${keys}`, body);
  const { chart, focus } = previewOf(evaluation, evaluation.studies.get('a'));
  return [...miniChart(chart, 'a', focus).matchAll(/>(tool\d+)</g)].map(([, name]) => name);
}

test('a card shows the two sides of its claim, wherever they stand', () => {
  const shown = toolsOnCard('', '<Claim of="tool17" to="tool19" is="better">it wins</Claim>');
  expect(shown).toEqual(['tool1', 'tool2', 'tool3', 'tool4', 'tool17', 'tool19']);
});

test('a card with no claim shows the points that its sentence names', () => {
  expect(toolsOnCard(', baseline: tool15', '')).toContain('tool15');
});

test("a card of published percentiles shows the segments of its claim, with each one's percentiles", () => {
  const { evaluation } = study(
    'segment,p50_us,p99_us\nqueue,1,2\nparse,3,4\nlock,5,6\ndisk,70,80\nreply,9,10\nall,88,99\n',
    'kind: latency, x: segment, total: all, percentileColumns: { 50: p50_us, 99: p99_us }',
    '<Claim of="disk" is="highest" at="p99">it leads, of <Value of="all" at="p99" /></Claim>',
  );
  const { chart, focus } = previewOf(evaluation, evaluation.studies.get('a'));
  const texts = [...miniChart(chart, 'a', focus).matchAll(/>(queue|parse|lock|disk|reply|all|p\d+)</g)];
  expect(texts.map(([, text]) => text)).toEqual(['disk', 'p50', 'p99', 'all', 'p50', 'p99']);
});
