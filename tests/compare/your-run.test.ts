import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { StudyResult } from '../../src/analysis/evaluation.ts';
import type { Figure } from '../../src/analysis/figure.ts';
import { isPinned } from '../../src/analysis/figures/build.ts';
import { isError } from '../../src/base/diagnostics.ts';
import { figureCsv } from '../../src/kinds/present.ts';
import { KINDS } from '../../src/kinds/registry.ts';
import { judgeFiles, recogniseFiles, type Trial } from '../../src/site/client/compare/trial.ts';
import { claimsTable } from '../../src/wording/rerun/conclusions.ts';
import { rounds, study } from '../engine/support.ts';
import { everyKindHub } from '../support/every-kind.ts';
import { repository } from '../support/hub.ts';
import { evaluated, opened } from './opened.ts';

const fileOf = (text: string) => [{ file: 'mine.csv', bytes: new TextEncoder().encode(text) }];
const claimsIn = (trial: Trial | null) => trial?.conclusions.flatMap(({ claims }) => claims) ?? [];
const openedStudy = ({ evaluation }: ReturnType<typeof study>) =>
  opened(evaluation, evaluation.studies.get('a') as StudyResult);

/** The others hold percentiles of requests, or several runs. */
const isDownloadARun = (figure: Figure): boolean =>
  figure.layout.roles.rows !== 'requests' && !figure.layout.roles.spansHistory && !isPinned(figure);

test('the hub of every kind has them all, and no error', () => {
  const { studies, diagnostics } = evaluated(everyKindHub());
  const kinds = [...studies.values()].flatMap(({ figures }) => figures.map(({ kind }) => kind));
  expect(diagnostics.filter(isError)).toEqual([]);
  expect(new Set(kinds).size).toBe(Object.keys(KINDS).length);
});

describe.each([
  ["the repository's hub", () => repository],
  ['the showcase', () => join(repository, 'tests/fixtures/site/showcase')],
  ['a hub of every kind', everyKindHub],
])("each figure's own CSV in %s", (_, folder) => {
  async function* downloads() {
    const evaluation = evaluated(folder());
    for (const result of evaluation.studies.values()) {
      const open = await opened(evaluation, result);
      for (const [index, built] of result.figures.entries()) {
        const claims = result.claims.filter((claim) => claim.figure === built);
        const name = `${built.study.id}/${built.spec.id}`;
        yield { name, open, figure: open.figures[index] as Figure, claims, file: fileOf(figureCsv(built)) };
      }
    }
  }

  test('gives the published verdicts and, judged as any run is, the published values', async () => {
    for await (const { name, open, figure, claims, file } of downloads()) {
      const own = (trial: Trial | null) => claimsIn(trial).filter(({ published }) => published.figure === figure);
      const recognised = recogniseFiles(open, file);
      expect(recognised, name).not.toBeNull();
      if (!isPinned(figure))
        expect(
          own(recognised).map(({ now }) => now.verdict),
          name,
        ).toEqual(claims.map(({ verdict }) => verdict));

      const trial = judgeFiles(open, file, new Map());
      const isRun = isDownloadARun(figure);
      for (const { published, now } of claimsIn(trial)) {
        // A median and a range are less evidence than the rounds, and may leave a lead unclear.
        const allowed = [published.verdict, 'unclear', ...(isRun && published.figure === figure ? [] : ['unmeasured'])];
        expect(allowed, `${name}: ${published.text}`).toContain(now.verdict);
      }
      if (!isRun) continue;
      const again = trial.conclusions.flatMap(({ figures }) => figures).find(({ published }) => published === figure);
      const values = (one?: Figure) => one?.points.map(({ sample }) => sample.value?.toPrecision(12));
      expect(values(again?.now), name).toEqual(values(figure));
      expect(trial.diagnostics.filter(isError), name).toEqual([]);
    }
  });
});

describe('a run of your own', () => {
  const published = () =>
    openedStudy(
      study(
        rounds({ tree: [10, 11, 12], flat: [40, 41, 42] }),
        'x: name, y: time_ms',
        '<Claim of="tree" is="better" to="flat" by="2x">tree takes <Value of="tree" /></Claim>',
      ),
    );

  test('a download with one digit changed is judged afresh', async () => {
    const open = await published();
    const file = fileOf(figureCsv(open.figures[0] as Figure).replace('tree,11,10,12', 'tree,31,30,32'));
    expect(recogniseFiles(open, file)).toBeNull();
    const [row] = claimsTable(claimsIn(judgeFiles(open, file, new Map())), false).rows;
    expect(row?.cells[0]).toBe('Broken');
    expect(row?.cells[3]).toMatch(/^tree takes ~11 ms \(as published; tree must be .*2×.*flat, but .*31/);
  });

  test("a ranking's download is known though another engine's logarithms differ in their last digits", async () => {
    const evaluation = evaluated(everyKindHub());
    const open = await opened(evaluation, evaluation.studies.get('suite') as StudyResult);
    const csv = figureCsv(open.figures[0] as Figure);
    // The score of ant is the cube root of 16.
    const withScore = (score: string) => fileOf(csv.replaceAll(/2\.51984209978\d+/g, score));
    expect(recogniseFiles(open, withScore('2.51984209978975'))).not.toBeNull();
    expect(recogniseFiles(open, withScore('2.51985'))).toBeNull();
  });

  test("a history's download is not called unchanged with another run in it, or an old one edited", async () => {
    const evaluation = evaluated(everyKindHub());
    const result = evaluation.studies.get('runs') as StudyResult;
    const open = await opened(evaluation, result);
    const lines = figureCsv(result.figures[0] as Figure)
      .trimEnd()
      .split('\n');
    const added = [...lines, lines[1]?.replaceAll('2026-01-01', '2026-01-13')];
    const edited = lines.with(1, `${lines[1]}9`);
    const isKnown = (rows: unknown[]) => recogniseFiles(open, fileOf(rows.join('\r\n'))) !== null;
    expect([lines, added, edited].map(isKnown)).toEqual([true, false, false]);
  });

  test('benchmarks under other names can be matched, with advice for readers', async () => {
    const open = await published();
    const file = fileOf(rounds({ BM_Tree: [1, 1.1, 1.2], BM_Flat: [9, 9.1, 9.2] }));
    const unmatched = judgeFiles(open, file, new Map());
    expect(unmatched).toMatchObject({ benchmarks: ['BM_Tree', 'BM_Flat'], scenarios: ['tree', 'flat'] });
    expect(unmatched.diagnostics.map(({ fix }) => fix)).toEqual([expect.stringMatching(/^Say above which scenario/)]);
    const verdictWith = (tree: string, flat: string) =>
      claimsIn(
        judgeFiles(
          open,
          file,
          new Map([
            [tree, 'tree'],
            [flat, 'flat'],
          ]),
        ),
      )[0]?.now.verdict;
    expect([verdictWith('BM_Tree', 'BM_Flat'), verdictWith('BM_Flat', 'BM_Tree')]).toEqual(['holds', 'broken']);
  });

  test('of a file that names several runs, one is judged and the reader is told', async () => {
    const evaluation = evaluated(everyKindHub());
    const open = await opened(evaluation, evaluation.studies.get('runs') as StudyResult);
    const trial = judgeFiles(open, fileOf('run,name,time_ms\nold,a,4\nold,b,8\nnew,a,1\nnew,b,3\n'), new Map());
    expect(claimsIn(trial).map(({ now }) => now.verdict)).toEqual(['holds']);
    expect(trial.diagnostics).toMatchObject([{ code: 'several-runs', message: expect.stringContaining('only "new"') }]);
  });
});
