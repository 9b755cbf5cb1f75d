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
