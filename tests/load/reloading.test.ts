import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/evaluation/evaluate.ts';
import { reportOf } from '../../src/evaluation/report.ts';
import { HubCache } from '../../src/load/cache.ts';
import { loadHub } from '../../src/load/hub.ts';
import { tempHub, writeFiles } from '../support/hub.ts';

const study = (figure, body) => `---\ntitle: T\ndata: d\nfigures:\n  f: { ${figure} }\n---\n\n${body}\n`;
const CLAIM = '<Claim of="b" is="better" to="a">b wins</Claim>, with 123 of them.';

/** Null removes a file. */
const EDITS = [
  ['data/d/main.csv', 'name,size,time_ms\na,1,123\nb,2,200\n'],
  ['data/d.yaml', 'columns: { time_ms: { better: higher } }\n'],
  ['data/d/old.csv', 'name,size,time_ms\na,1,5\nb,2,7\n'],
  ['data/d/old.yaml', 'host: other\n'],
  ['data/d.yaml', 'published: old\n'],
  ['data/d/old.yaml', null],
  ['data/d.yaml', null],
  ['content/studies/two.mdx', study('x: size, y: time_ms', '<Value figure="one/f" of="a" /> or 123')],
  ['content/studies/one.mdx', study('x: name, y: size', CLAIM)],
  ['content/studies/two.mdx', null],
  ['data/d/main.csv', 'name,size,time_ms\na,1,oops\nb,2,"200\n'],
  ['data/d/main.csv', null],
];

test('after each edit, a hub that is kept in memory is judged as one that is read afresh', () => {
  const root = tempHub({
    'content/studies/one.mdx': study('x: name, y: time_ms', CLAIM),
    'data/d/main.csv': 'name,size,time_ms\na,1,20\nb,2,10\n',
  });
  const judged = (cache) => {
    const evaluation = evaluate(loadHub(root, cache));
    const views = [...evaluation.views.values()];
    return {
      report: reportOf(evaluation),
      runs: views.map(({ dataset }) => dataset.runs.map(({ id, meta }) => ({ id, meta }))),
      settings: views.map(({ settings }) => settings),
    };
  };
  const cache = new HubCache();
  let before = judged(cache);
  for (const [file, content] of EDITS) {
    if (content === null) rmSync(join(root, file));
    else writeFiles(root, { [file]: content });
    const afresh = judged();
    expect(afresh, file).not.toEqual(before);
    expect(judged(cache), file).toEqual(afresh);
    before = afresh;
  }
});

test('an edit to one dataset leaves the figures of another as they are', () => {
  const root = tempHub({
    'content/studies/one.mdx': study('x: name, y: time_ms', ''),
    'data/d.csv': 'name,time_ms\na,20\n',
    'data/other.csv': 'name,time_ms\na,20\n',
  });
  const cache = new HubCache();
  const figure = () => evaluate(loadHub(root, cache)).studies.get('one').figures[0];
  const first = figure();
  writeFiles(root, { 'data/other.csv': 'name,time_ms\na,300\n' });
  expect(figure()).toBe(first);
  expect(first.points).toHaveLength(1);
});
