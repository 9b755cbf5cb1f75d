import { sum } from 'd3-array';
import { usesWithin } from '../analysis/claims/claim.ts';
import type { DatasetView } from '../analysis/data/dataset-view.ts';
import type { Evaluation, StudyResult } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { filtersOf } from '../analysis/figures/where.ts';
import { unique } from '../base/collections.ts';
import { hashOf } from '../base/slug.ts';
import { figureCsv } from '../kinds/present.ts';
import type { Dataset, Run } from '../model/dataset.ts';
import type { ClaimUse } from '../model/page.ts';
import { bundleFile, historyBundleFile } from '../model/routes.ts';
import type { DatasetSpec } from '../model/schemas/dataset.ts';
import type { Source } from '../model/source.ts';

/** What it takes to work a study out again elsewhere. It holds no data: each run is published once, as CSV. */
export interface StudyBundle {
  study: Figure['study'];
  datasets: BundledDataset[];
  /** Its own, then those of other studies that its claims use. */
  figures: BundledFigure[];
  /** `figures` has an index for the claim, then one for each component inside it; -1 where that has no figure. */
  claims: { use: ClaimUse; figures: number[]; extraDigits: number[] }[];
}

interface BundledFigure extends Pick<Figure, 'study' | 'spec'> {
  checksum: Checksum;
  /** The hash of a history's download, which the published run alone cannot give again. */
  download?: string;
}

export interface BundledDataset extends Pick<Dataset, 'name' | 'route' | 'spec' | 'source'> {
  /** These follow from all the hub's figures, and not only from this study's. */
  settings: string[];
  published: string;
  runs: (Pick<Run, 'id' | 'meta'> & { file: string })[];
}

type Checksum = [points: number, weightedSum: number];

export const checksumOf = ({ points }: Figure): Checksum => [
  points.length,
  sum(points, ({ sample }, index) => (sample.value ?? 0) * (index + 1)),
];

/** JavaScript engines differ in the last digits of a logarithm, and so of a score. */
export const isSameNumber = (a: number, b: number): boolean => a === b || Math.abs(a - b) <= 1e-12 * Math.abs(a);

/** Tells whether a figure was built from the same numbers. */
export function hasChecksum(figure: Figure, [points, weightedSum]: Checksum): boolean {
  const [ownPoints, ownSum] = checksumOf(figure);
  // JSON has no infinity, which the sum of huge values can reach.
  return ownPoints === points && (isSameNumber(ownSum, weightedSum) || (!Number.isFinite(ownSum) && !weightedSum));
}

/** The runs that a figure shows, and those that know a name which it lists and they lack. */
function runsBehind({ spec, data, runs, layout }: Figure): Run[] {
  const filters = filtersOf(spec, data);
  const fallbackRuns = filters.flatMap(({ column, names }) =>
    names.flatMap((name) => {
      const knows = (run: Run): boolean => data.of(run).labels(column)?.codeOf(name) !== undefined;
      if (runs.some(knows)) return [];
      const shows = (run: Run): boolean => data.of(run).select([{ column, names: [name] }, ...filters]).length > 0;
      return data.dataset.runs.findLast(shows) ?? data.dataset.runs.findLast(knows) ?? [];
    }),
  );
  // A history may name runs, and show a column, that the published run knows nothing of.
  const holders = layout.roles.measured.flatMap((name) =>
    runs.some((run) => data.of(run).column(name))
      ? []
      : (data.dataset.runs.findLast((run) => data.of(run).column(name)) ?? []),
  );
  const named = data.dataset.runs.filter(({ id }) => Array.isArray(spec.runs) && spec.runs.includes(id));
  return [...runs, ...fallbackRuns, ...holders, ...named];
}

const isHistory = ({ layout }: Figure): boolean => layout.roles.spansHistory === true;

const withoutLines = ({ file, line }: Source): Source => ({ file, line, lines: new Map() });

/** A dataset's YAML without its prose and its commands, so that a new key reaches the browser by itself. */
function evaluatedPart({ title, description, source, license, remeasure, measure, ...spec }: DatasetSpec): DatasetSpec {
  const columns = spec.columns && [...spec.columns].map(([name, { description, ...facts }]) => [name, facts] as const);
  return { ...spec, columns: columns && new Map(columns) };
}

function bundleDataset(dataset: Dataset, figures: Figure[], withHistories: boolean): BundledDataset {
  const { name, route, source, runs, published } = dataset;
  const own = figures.filter((figure) => figure.dataset === dataset);
  const isWhole = withHistories && own.some(isHistory);
  const needed = new Set(isWhole ? runs : [published, ...own.flatMap(runsBehind)]);
  return {
    name,
    route,
    spec: evaluatedPart(dataset.spec),
    source: withoutLines(source),
    settings: own[0]?.data.settings ?? [],
    published: published.id,
    runs: runs
      .filter((run) => needed.has(run))
      .map(({ id, meta: { date, host, recipe, commit, subject, url }, table }) => ({
        id,
        meta: { date, host, recipe, ...(isWhole && { commit, subject, url }), notes: [] },
        file: table.file,
      })),
  };
}

const written = (bundle: StudyBundle | RowsBundle): string =>
  `${JSON.stringify(bundle, (_, value) => (value instanceof Map ? { $map: [...value] } : value))}\n`;

/** A study's bundle, as JSON. */
export function studyBundle(
  { quotes }: Evaluation,
  { study, figures: own, claims }: StudyResult,
  withHistories = false,
): string {
  const used = claims.map(({ use, figure }) => [figure, ...usesWithin(use).map((inner) => quotes.get(inner)?.figure)]);
  const figures = unique([...own, ...used.flat().flatMap((figure) => figure ?? [])]);
  const named = ({ id, route, title }: Figure['study']): Figure['study'] => ({ id, route, title });
  const bundle: StudyBundle = {
    study: named(study),
    datasets: unique(figures.map(({ dataset }) => dataset)).map((dataset) =>
      bundleDataset(dataset, figures, withHistories),
    ),
    figures: figures.map((figure) => ({
      study: named(figure.study),
      spec: { ...figure.spec, source: withoutLines(figure.spec.source) },
      checksum: checksumOf(figure),
      ...(isHistory(figure) && { download: hashOf(figureCsv(figure).trimEnd()) }),
    })),
    claims: claims.map(({ use }, index) => ({
      use,
      extraDigits: usesWithin(use).map((inner) => quotes.get(inner)?.extraDigits ?? 0),
      figures: used[index]?.map((figure) => (figure ? figures.indexOf(figure) : -1)) ?? [],
    })),
  };
  return written(bundle);
}

/** The files that hold a study's bundles. */
export function* bundleFiles(
  evaluation: Evaluation,
  result: StudyResult,
): Generator<[route: string, json: () => string]> {
  yield [bundleFile(result.study), () => studyBundle(evaluation, result)];
  if (result.figures.some(isHistory))
    yield [historyBundleFile(result.study), () => studyBundle(evaluation, result, true)];
}

/** What it takes to lay out a dataset's rows elsewhere. `scenarios` has the route of each key that has a page. */
export interface RowsBundle {
  dataset: BundledDataset;
  scenarios: Map<string, string>;
}

export function rowsBundle({ scenarios }: Evaluation, { dataset, settings }: DatasetView): string {
  const own = scenarios.filter((scenario) => scenario.dataset === dataset);
  return written({
    dataset: { ...bundleDataset(dataset, [], false), settings },
    scenarios: new Map(own.map(({ id, route }) => [id, route])),
  });
}

export const parseBundle = <Bundle = StudyBundle>(json: string): Bundle =>
  JSON.parse(json, (_, value) => (value?.$map ? new Map(value.$map) : value));
