import { expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { planExport } from '../../src/export/plan.ts';
import { loadHub } from '../../src/load/hub.ts';
import { tempHub } from '../support/hub.ts';
import { planned } from './planned.ts';

const root = tempHub({
  'data/speed/main.csv': 'tool,time_s\nours,2\ngrep,8\n',
  'data/speed/main.yaml': 'source: The night shift\n',
  'data/speed.yaml': 'source: Our lab\nlicense: MIT\n',
  'content/studies/speed.mdx':
    '---\ntitle: Speed\ndata: speed\nfigures:\n  time: { x: tool, y: time_s }\n---\n\n<Claim of="ours" is="best">Ours is fastest</Claim>\n',
  'content/page.mdx':
    '<Badge figure="speed" of="ours" to="grep" as="speedup" label="a<b" />\n\n<Figure figure="speed" show="table" />\n',
});
const evaluation = evaluate(loadHub(root));
const site = planned(root);
const { files } = planExport(evaluation);

test("the site and the export both credit the dataset's source and the run's", async () => {
  const credit = 'Data: speed, run main. Licence: MIT. Source: Our lab, The night shift';
  expect((await site.page('studies/speed/')).texts('.figure .credit')).toEqual([credit]);
  expect(files.get('studies/speed.md')()).toContain(credit.replace('speed', '[speed](../data/speed.md)'));
});

test('a badge is drawn in the page, and is a file in the export', async () => {
  expect((await site.page('page/')).values('p > svg', 'ariaLabel')).toEqual(['a<b: 4.0×']);
  expect(files.get('page.md')()).toContain('](page/badge-1.svg)');
  expect(files.get('page/badge-1.svg')()).toContain('<title>a&lt;b: 4.0×</title>');
});

test('a figure can show its table alone', async () => {
  const page = await site.page('page/');
  expect(page.all('.figure .chart')).toEqual([]);
  expect(page.texts('.figure td:first-child')).toEqual(['ours', 'grep']);
});

test("a claim's record is worked out once", () => {
  const [claim] = evaluation.claims.values();
  expect(evaluation.recordOf(claim).verdicts).toMatchObject([{ verdict: 'holds' }]);
  expect(evaluation.recordOf(claim)).toBe(evaluation.recordOf(claim));
});
