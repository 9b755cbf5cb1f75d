import { expect, test } from 'vitest';
import { recordLine } from '../../src/wording/claim.ts';
import { planned } from '../site/planned.ts';
import { tempHub } from '../support/hub.ts';
import { judged, rounds, studyOf } from './support.ts';

/** The rounds of `a`, against 20 ms for `b`, in a run in which "a is better" holds, is unclear, or is broken. */
const OUTCOMES: Record<string, number[]> = { h: [9, 10, 11], u: [15, 19, 25], b: [29, 30, 31] };

/** One run a letter. The capital is the published one. */
const hub = (history: string, props = '') => ({
  ...Object.fromEntries(
    [...history].map((letter, index) => [
      `data/d/n${index}.csv`,
      rounds({ a: OUTCOMES[letter.toLowerCase()], b: [19, 20, 21] }),
    ]),
  ),
  'data/d.yaml': `published: n${history.search(/[A-Z]/)}\n`,
  'content/studies/a.mdx': studyOf('x: name, y: time_ms', `<Claim of="a" is="better" to="b" ${props}>a wins</Claim>`),
});

test.each([
  ['H', '', [], 'No earlier run has tested it.'],
  ['hhH', '', [], 'Held in 3 of 3 comparable runs.'],
  ['hhU', 'tentative', [], 'Held in 2 of 3 comparable runs, and was unclear in 1.'],
  ['bH', '', [], 'Held in 1 of 2 comparable runs. It did not hold in n0.'],
  ['bbH', '', ['claim-minority'], 'Held in 1 of 3 comparable runs. It did not hold in n1 and n0.'],
  ['bbH', 'tentative', [], 'Held in 1 of 3 comparable runs. It did not hold in n1 and n0.'],
  ['hhHb', 'tentative', ['newer-runs-reverse'], 'Held in 3 of 4 comparable runs. It did not hold in n3.'],
  ['hHbh', '', [], 'Held in 3 of 4 comparable runs. It did not hold in n2.'],
  ['Hh', '', [], 'Held in 2 of 2 comparable runs. No earlier run has tested it.'],
  [`U${'h'.repeat(120)}`, 'tentative', [], 'Held in 99 of the last 100 comparable runs, and was unclear in 1.'],
])('the record of %s %s', (history, props, warnings, line) => {
  const { evaluation, codes } = judged(hub(history, props));
  const [claim] = evaluation.claims.values();
  expect(codes).toEqual(warnings);
  expect(recordLine(evaluation.recordOf(claim))).toBe(line);
});

test.each([
  ['Hbbb', 'contradicted by 3 later runs', { kind: 'reversed', runs: ['n1', 'n2', 'n3'] }],
  ['bbH', 'true of only 1 of 3 runs', { kind: 'minority', runs: ['n0', 'n1'] }],
])('%s is marked by its sentence, on the front page and in the index', async (history, mark, dispute) => {
  const site = planned(tempHub(hub(history)));
  for (const route of ['studies/a/', '', 'claims/'])
    expect((await site.page(route)).texts('.mark')).toContain(`(${mark})`);
  expect((await site.page('claims/')).texts('.badge')).toEqual(['Disputed']);
  expect(judged(hub(history)).claims).toMatchObject([{ verdict: 'holds', dispute }]);
});
