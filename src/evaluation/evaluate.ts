import { checkDataset } from '../analysis/data/check-dataset.ts';
import { DatasetView } from '../analysis/data/dataset-view.ts';
import { detailsOutOfStep } from '../analysis/data/details.ts';
import type { ClaimRecord, Evaluation } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { buildFigure, figureOn } from '../analysis/figures/build.ts';
import { checkHistory } from '../analysis/history/check-history.ts';
import { claimRecord } from '../analysis/history/record.ts';
import { groupBy } from '../base/collections.ts';
import { attempt, type Diagnostic, error, tidyDiagnostics } from '../base/diagnostics.ts';
import { reusable } from '../base/reuse.ts';
import { suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import { kindOf } from '../kinds/registry.ts';
import { parametersImpliedBy } from '../kinds/specs.ts';
import type { Dataset, Run } from '../model/dataset.ts';
import type { Hub } from '../model/hub.ts';
import type { FigureSpec, Page, Study } from '../model/page.ts';
import { placeOf } from '../model/source.ts';
import { hasTags, withFilledCaptions, withFilledProps } from './captions.ts';
import { checkClaimWords } from './claim-words.ts';
import { FigureIndex } from './figure-index.ts';
import { linkGraph } from './graph.ts';
import { resolveLinks } from './links.ts';
import { evaluatePage } from './page-results.ts';
import { checkAgainstPreviousRun } from './previous-run.ts';
import { findTypedNumbers } from './typed-numbers.ts';

export interface EvaluateOptions {
  /** The run to judge in place of the published one, by dataset. */
  runs?: Map<string, Run>;
  /** Whether the hub lies inside another site, to whose pages it may link. */
  embedded?: boolean;
}

const sameView = reusable<DatasetView>();
const sameFigure = reusable<{ figure: Figure | null; problems: Diagnostic[] }>();
const sameRecord = reusable<ClaimRecord>();
const sameProblems = reusable<Diagnostic[]>();

const viewOf = (dataset: Dataset, specs: FigureSpec[] = []): DatasetView =>
  sameView(dataset, specs, () => new DatasetView(dataset, parametersImpliedBy(specs)));

function publishedFigure(study: Study, spec: FigureSpec, data: DatasetView, diagnostics: Diagnostic[]): Figure | null {
  const { figure, problems } = sameFigure(spec, [study, data], () => {
    const problems: Diagnostic[] = [];
    return { figure: buildFigure(kindOf(spec), study, spec, data, problems), problems };
  });
  diagnostics.push(...problems);
  return figure;
}

function unknownDataset(hub: Hub, spec: FigureSpec): Diagnostic {
  const names = [...hub.datasets.keys(), ...hub.unreadDatasets];
  const fix = names.length > 0 ? suggest(spec.data, names, 'datasets') : `Save its results as data/${spec.data}.csv.`;
  return error(
    'unknown-dataset',
    placeOf(spec.source, 'data'),
    `There is no dataset ${quote(spec.data)} under data/.`,
    fix,
  );
}

/** A Markdown file that declares figures is a study of them. */
const studiesOf = ({ studies, synced }: Hub): Study[] => [
  ...studies.values(),
  ...synced.filter(({ figures }) => figures.length > 0),
];

function buildFigures(evaluation: Evaluation, runs: EvaluateOptions['runs']): Map<FigureSpec, Figure> {
  const { hub, views, diagnostics } = evaluation;
  const built = new Map<FigureSpec, Figure>();
  for (const study of studiesOf(hub)) {
    for (const spec of study.figures) {
      const data = views.get(spec.data);
      if (!data && !hub.unreadDatasets.has(spec.data)) diagnostics.push(unknownDataset(hub, spec));
      const published = data && publishedFigure(study, spec, data, diagnostics);
      const run = runs?.get(spec.data);
      const figure = published && run ? attempt(diagnostics, () => figureOn(published, run, diagnostics)) : published;
      if (figure) built.set(spec, figure);
    }
    const figures = study.figures.flatMap((spec) => built.get(spec) ?? []);
    evaluation.studies.set(study.id, { study, figures, claims: [], scenarios: [], guides: [] });
  }
  return built;
}

const proseProblems = (page: Page, figures: Figure[], evaluation: Evaluation): Diagnostic[] =>
  figures.length > 0 ? [...findTypedNumbers(page, figures), ...checkClaimWords(page, evaluation)] : [];

/** Judges a page that only quotes a hub, into the evaluation of that hub. */
export function evaluateOutside(outside: Page, evaluation: Evaluation): void {
  const built = [...evaluation.studies.values()].flatMap(({ figures }) => figures);
  const index = new FigureIndex(evaluation.hub, new Map(built.map((figure) => [figure.spec, figure])));
  const page = withFilledProps(outside, index, evaluation);
  evaluation.diagnostics.push(...proseProblems(page, evaluatePage(page, index, evaluation), evaluation));
}

/** Judges a hub: every figure, number, claim and link, and every problem with them, in one pass. */
export function evaluate(hub: Hub, { runs, embedded = false }: EvaluateOptions = {}): Evaluation {
  const specs = groupBy(
    studiesOf(hub).flatMap(({ figures }) => figures),
    ({ data }) => data,
  );
  const evaluation: Evaluation = {
    hub,
    diagnostics: [...hub.diagnostics],
    views: new Map([...hub.datasets].map(([name, dataset]) => [name, viewOf(dataset, specs.get(name))])),
    studies: new Map(),
    quotes: new Map(),
    results: new Map(),
    claims: new Map(),
    recordOf: (claim) => sameRecord(claim.use, [claim.figure], () => claimRecord(claim)),
    decisions: new Map(),
    scenarios: [],
    guideStudies: new Map(),
    links: new Map(),
  };
  for (const data of evaluation.views.values()) checkDataset(data, evaluation.diagnostics);
  evaluation.diagnostics.push(...detailsOutOfStep(hub));

  if ([...hub.pages, ...hub.synced].some(hasTags)) {
    // Titles quote figures, and figures carry titles. So those of such pages are built twice.
    const drafts = buildFigures({ ...evaluation, diagnostics: [], studies: new Map() }, runs);
    evaluation.hub = withFilledCaptions(evaluation, new FigureIndex(hub, drafts));
  }
  const built = buildFigures(evaluation, runs);
  evaluation.diagnostics.push(...checkHistory(built.values()));
  const index = new FigureIndex(evaluation.hub, built);
  const used = new Map<Page, Figure[]>();
  for (const page of [...evaluation.hub.pages, ...evaluation.hub.synced]) {
    const own = page.kind === 'study' ? (evaluation.studies.get(page.id)?.figures ?? []) : [];
    const figures = [...new Set([...own, ...evaluatePage(page, index, evaluation)])];
    used.set(page, figures);
    evaluation.diagnostics.push(...sameProblems(page, figures, () => proseProblems(page, figures, evaluation)));
  }
  for (const figure of built.values()) evaluation.diagnostics.push(...checkAgainstPreviousRun(figure, evaluation));
  linkGraph(evaluation, used);
  resolveLinks(evaluation, embedded);
  evaluation.diagnostics = tidyDiagnostics(evaluation.diagnostics);
  return evaluation;
}
