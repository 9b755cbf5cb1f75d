import { intervalOfRatio } from '../analysis/compare.ts';
import type { Caveat } from '../analysis/data/caveat.ts';
import type { Claim, Dispute, Evaluation, StudyResult, Verdict } from '../analysis/evaluation.ts';
import type { Figure, Interval, Noise, Scaling } from '../analysis/figure.ts';
import { shownRuns } from '../analysis/figures/check-spec.ts';
import { predictionsOf } from '../analysis/figures/scaling.ts';
import { pointSteps, type StepReport, stepReport } from '../analysis/history/steps.ts';
import type { Diagnostic } from '../base/diagnostics.ts';
import { kindReport } from '../kinds/present.ts';

// Values are unrounded and in their column's own unit. What does not apply is null.

export interface ClaimReport {
  id: string | null;
  file: string;
  line: number;
  text: string;
  verdict: Verdict;
  noise: Noise;
  /** Only where later runs contradict it (`reversed`), or most comparable runs do (`minority`). */
  dispute?: { kind: Dispute['kind']; runs: string[] };
}

/** Only in a figure with a `facet`. */
interface InFacet {
  facet?: string;
}

/** A kind may add fields to the points, and lists of its own. */
export interface FigureReport {
  id: string;
  data: string;
  runs: string[];
  points: (InFacet & {
    x: string;
    series: string | null;
    value: number | null;
    n: number | null;
    min: number | null;
    max: number | null;
    /** The 95% interval of the median. */
    interval: [number, number] | null;
    /** Only where something is wrong with its rounds. */
    caveats?: readonly Caveat[];
    /** With `pick`, the settings of the scenario that was taken. */
    picked?: Record<string, string>;
    [field: string]: unknown;
  })[];
  comparisons: (InFacet & {
    of: string;
    to: string;
    series: string | null;
    toSeries: string | null;
    metric: string;
    ratio: number | null;
    noise: Noise;
    p: number | null;
    /** The bootstrap's 95% interval of the ratio. */
    interval: [number, number] | null;
  })[];
  fits: (InFacet & {
    series: string | null;
    alpha: number | null;
    beta: number | null;
    gamma: number | null;
    /** Null too where the fit predicts nothing, and `doubt` then says why. */
    peak: number | null;
    ceiling: number | null;
    doubt: Scaling['doubt'];
  })[];
  /** Geometric means against the baseline series. */
  overall: (InFacet & {
    series: string | null;
    toSeries: string | null;
    ratio: number | null;
    used: number;
    leftOut: string[];
  })[];
  latency: (InFacet & {
    column: string;
    series: string | null;
    percentiles: Record<string, number | null>;
    tailShare: number | null;
  })[];
  steps: (InFacet & StepReport & { x: string; series: string | null })[];
}

export interface Report {
  version: 1;
  diagnostics: Diagnostic[];
  claims: ClaimReport[];
  studies: { id: string; figures: FigureReport[] }[];
}

const pairOf = (interval: Interval | null): [number, number] | null => interval && [interval.low, interval.high];

const inFacet = (facet: string | null): InFacet => (facet === null ? {} : { facet });

const claimReport = ({ use, text, verdict, noise, dispute }: Claim): ClaimReport => ({
  id: use.props.id ?? null,
  ...use.place,
  text,
  verdict,
  noise,
  ...(dispute && { dispute: { kind: dispute.kind, runs: dispute.against.map(({ id }) => id) } }),
});

function figureReport(figure: Figure): FigureReport {
  const { points, lists } = kindReport(figure);
  return {
    id: figure.spec.id,
    data: figure.dataset.name,
    runs: shownRuns(figure).map(({ id }) => id),
    points: points.map(([{ x, series, facet, sample, picked }, fields]) => ({
      x,
      series,
      ...inFacet(facet),
      value: sample.value,
      n: sample.n,
      min: sample.range?.low ?? null,
      max: sample.range?.high ?? null,
      interval: pairOf(sample.interval),
      ...(sample.caveats.length > 0 && { caveats: sample.caveats }),
      ...(picked && { picked: Object.fromEntries(picked.settings.map(({ column, name }) => [column, name])) }),
      ...fields,
    })),
    comparisons: figure.comparisons.map(({ of, to, ratio, noise, p }) => ({
      of: of.point.x,
      to: to.point.x,
      series: of.point.series,
      toSeries: to.point.series === of.point.series ? null : to.point.series,
      ...inFacet(of.point.facet),
      metric: of.metric.name,
      ratio,
      noise,
      p,
      interval: ratio === null ? null : pairOf(intervalOfRatio(of, to)),
    })),
    fits: figure.scaling.map((scaling) => {
      const { series, fit, doubt } = scaling;
      const { peak, ceiling } = predictionsOf(scaling);
      return {
        series: series.name,
        ...inFacet(series.facet),
        alpha: fit?.alpha ?? null,
        beta: fit?.beta ?? null,
        gamma: fit?.gamma ?? null,
        peak,
        ceiling,
        doubt,
      };
    }),
    overall: figure.overall.map(({ series, baseline, ratio, used, leftOut }) => ({
      series: series.name,
      toSeries: baseline.name,
      ...inFacet(series.facet),
      ratio,
      used: used.length,
      leftOut,
    })),
    latency: [],
    steps: pointSteps(figure).map(({ point: { x, series, facet }, step }) => ({
      x,
      series,
      ...inFacet(facet),
      ...stepReport(step),
    })),
    ...lists,
  };
}

const report = (diagnostics: Diagnostic[], claims: Claim[], studies: StudyResult[]): Report => ({
  version: 1,
  diagnostics,
  claims: claims.map(claimReport),
  studies: studies.map(({ study, figures }) => ({ id: study.id, figures: figures.map(figureReport) })),
});

/** What `perfhub check --json` prints. */
export const reportOf = ({ diagnostics, claims, studies }: Evaluation): Report =>
  report(diagnostics, [...claims.values()], [...studies.values()]);

/** The same for one study, as published beside it. */
export const studyReport = ({ diagnostics }: Evaluation, result: StudyResult): Report =>
  report(
    diagnostics.filter(({ file }) => file === result.study.file),
    result.claims,
    [result],
  );
