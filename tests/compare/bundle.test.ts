import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import type { StudyResult } from '../../src/analysis/evaluation.ts';
import { conclusionsOn } from '../../src/analysis/rerun/conclusions.ts';
import { inlineChart } from '../../src/charts/svg/render.ts';
import { studyBundle } from '../../src/evaluation/bundle.ts';
import { chartsOf, overlayChart } from '../../src/kinds/present.ts';
import { rounds, study, studyOf } from '../engine/support.ts';
import { repository, tempHub } from '../support/hub.ts';
import { evaluated, opened } from './opened.ts';
import { runOf } from './support.ts';

const awkward = () =>
  tempHub({
    'data/d.yaml': 'decimal: ","\npublished: b\ncolumns: { time: { unit: ms } }',
    'data/d/a.csv': 'scenario_id;name;time\nold;gone;1,5\n',
    'data/d/b.csv': 'scenario_id;name;time\none;=1+1;4,250\ntwo;total;960us\nthree;__proto__;[Proxy]\n',
    'content/studies/a.mdx': studyOf('x: name, y: time, scenarios: [old, one, two, three], baseline: total'),
    'content/studies/deep/b.mdx': studyOf(
      'x: name, y: time, series: run',
      '<Claim figure="a/f" of="total" is="below" value="1ms">So: <Value figure="a/f" of="total" /></Claim>',
    ),
  });

const shaped = () =>
  tempHub({
    'data/d.yaml': 'failed: err\ncolumns:\n  speed: { formula: size_kb / value }\n  name: { labels: { a: Alpha } }',
    'data/d.csv': 'name,size_kb,value,unit,err\na,4,1.89,ms,\nb,4,2120,us,\nc,4,killed,,oom\n',
    'content/studies/a.mdx': studyOf('x: name, y: speed'),
    'content/studies/b.mdx': studyOf(
      'x: name, y: value',
      '<Claim of="a" is="best"><Value of="a" /> to <Value of="b" /></Claim>',
    ),
  });

test.each([
  ["the repository's hub", () => repository],
  ['the showcase', () => join(repository, 'tests/fixtures/site/showcase')],
  ['a hub with gaps, odd labels and decimal commas', awkward],
  ['a hub with a formula, failed rows, row units and labels', shaped],
])('%s gives the same charts and claims from its published files', async (_, folder) => {
  const evaluation = evaluated(folder());
  const results = [...evaluation.studies.values()];
  expect(results.length).toBeGreaterThan(1);
  const shown = ({ figures, claims }: Awaited<ReturnType<typeof opened>> | StudyResult) => ({
    charts: figures.map((figure) => chartsOf(figure, figures)),
    claims: claims.map(({ text, verdict, noise }) => [text, verdict, noise]),
  });
  for (const result of results) {
    expect(result.figures).toHaveLength(result.study.figures.length);
    expect(shown(await opened(evaluation, result, { withHistories: true }))).toEqual(shown(result));
    for (const published of result.figures) {
      for (const run of published.dataset.runs) {
        const { figures } = conclusionsOn({ figures: [published], claims: [], quotes: new Map() }, run, [], []);
        for (const chart of figures.flatMap((figure) => overlayChart(figure) ?? []))
          expect(inlineChart(chart, 'a')).not.toMatch(/NaN|undefined/);
      }
    }
  }
});

test('holds no data, and refuses the data of another build', async () => {
  const { evaluation } = study(rounds({ a: [12_345], b: [2] }), 'x: name, y: time_ms');
  const result = evaluation.studies.get('a') as StudyResult;
  expect(studyBundle(evaluation, result)).not.toContain('12345');
  await expect(opened(evaluation, result, { change: (csv) => csv.replace('12345', '12346') })).rejects.toThrow(
    'do not belong together',
  );
});

test('an overlay puts both runs in one unit', () => {
  const { evaluation, figure } = study('name,time_s\na,0.002\n', 'x: name, y: time_s');
  const run = runOf(evaluation.hub, { 'mine.csv': 'name,time_us\na,500\n' });
  const { figures } = conclusionsOn({ figures: figure ? [figure] : [], claims: [], quotes: new Map() }, run, [], []);
  expect(figures.map(overlayChart)).toMatchObject([
    {
      value: { title: 'Time (ms)' },
      series: [
        { name: 'Published', data: [{ value: 2 }] },
        { name: 'Yours', data: [{ value: 0.5 }] },
      ],
    },
  ]);
});

test("the browser's scripts hold no parser of schemas, YAML or Markdown", async () => {
  const { metafile } = await build({
    entryPoints: [join(repository, 'src/site/client/main.ts')],
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs.some((path) => path.endsWith('judge-run.ts'))).toBe(true);
  expect(inputs.filter((path) => /node_modules\/(?:zod|yaml|micromark|mdast)/.test(path))).toEqual([]);
});
