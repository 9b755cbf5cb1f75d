import { familyOf } from '../analysis/claims/judge.ts';
import type { Evaluation } from '../analysis/evaluation.ts';
import type { Figure, Point, Reading } from '../analysis/figure.ts';
import { ownBaseline } from '../analysis/figures/baselines.ts';
import { isPinned, layoutAsPublished, withLayout } from '../analysis/figures/build.ts';
import { everyPoint, pointKey, seriesKey } from '../analysis/figures/points.ts';
import { remember, unique } from '../base/collections.ts';
import { attempt, type Diagnostic, warning } from '../base/diagnostics.ts';
import { labelKey, listOf, quote } from '../base/text.ts';

// A figure is laid out from the published run. So a new run can change what a sentence is about, with no word changed.

/** A run may hold only another study's scenarios, so the one before it is tried too. */
const MAX_RUNS_BACK = 5;

const earlier = new WeakMap<Figure, Figure | null>();

/** The figure as it was when the run before was published. */
const previousOf = (figure: Figure): Figure | null =>
  remember(earlier, figure, () => {
    const { runs, published } = figure.dataset;
    if (isPinned(figure)) return null;
    for (const run of runs.slice(0, runs.indexOf(published)).slice(-MAX_RUNS_BACK).reverse()) {
      const previous = attempt([], () => withLayout(figure, layoutAsPublished(figure, run)));
      if (previous) return previous;
    }
    return null;
  });

/** Whether a page of the hub compares with the figure's baseline, and does not name it. */
function isReliedOn(figure: Figure, { results, quotes, claims }: Evaluation): boolean {
  const isDefault = ([of, to]: (Reading | null)[]): boolean =>
    !!of && !!to && figure.baselines.get(of.point) === to.point;
  return [...results.keys()].some((use) => {
    const [quoted, claim] = [quotes.get(use), claims.get(use)];
    if ((quoted ?? claim)?.figure !== figure || use.props.to !== undefined) return false;
    return quoted ? isDefault(quoted.readings) : !!claim?.checks.every(({ of, to }) => isDefault([of, to]));
  });
}

function movedBaseline(figure: Figure, previous: Figure, evaluation: Evaluation): Diagnostic[] {
  const { spec, kind, comparisons } = figure;
  if ((spec.baseline ?? spec.baselineSeries) !== undefined) return [];
  const baselinesIn = (one: Figure): Point[] => one.series.flatMap((series) => ownBaseline(one, series) ?? []);
  const before = new Map(baselinesIn(previous).map((point) => [seriesKey(point), point]));
  const now = baselinesIn(figure).find((point) => pointKey(before.get(seriesKey(point)) ?? point) !== pointKey(point));
  const was = now && before.get(seriesKey(now));
  // Where the best comes first, a new first is news and no accident, unless a sentence leans on it.
  const isByResult = spec.sort !== undefined || kind.restsOn !== 'rounds' || comparisons.length === 0;
  if (!now || !was || (isByResult && !isReliedOn(figure, evaluation))) return [];
  const message = `The figure ${quote(spec.id)} names no baseline, so its first point is: ${quote(now.x)} in the run ${quote(now.view.run.id)}, but ${quote(was.x)} in ${quote(was.view.run.id)}. Whatever has no "to" is now set against another point.`;
  return [warning('baseline-moved', spec.source, message, `Name it in the figure, as in "baseline: ${was.x}".`)];
}

/** Whether a page reads the figure's points in their order, as a trend does. */
const isReadInOrder = (figure: Figure, { quotes, claims }: Evaluation): boolean =>
  [...quotes.values()].some((quoted) => quoted.figure === figure && quoted.component === 'Trend') ||
  [...claims.values()].some((claim) => claim.figure === figure && familyOf(claim.use.props.is) === 'steps');

function movedOrder(figure: Figure, previous: Figure, evaluation: Evaluation): Diagnostic[] {
  const shared = (one: Figure, other: Figure): string[] => {
    const others = new Set(other.categories.map(labelKey));
    return one.categories.filter((name) => others.has(labelKey(name)));
  };
  const [now, before] = [shared(figure, previous), shared(previous, figure)];
  const isSame = now.every((name, index) => labelKey(name) === labelKey(before[index] ?? ''));
  if (isSame || figure.spec.sort !== undefined || !isReadInOrder(figure, evaluation)) return [];
  const message = `The points of the figure ${quote(figure.spec.id)} follow its rows, which are in another order than in the run ${quote(previous.runs[0]?.id ?? '')}. So what is said of its trend is now about other steps.`;
  const fix = `List the points in the figure, as in "order: [${before.slice(0, 8).join(', ')}]".`;
  return [warning('order-moved', figure.spec.source, message, fix)];
}

function vanishedPoints(figure: Figure, previous: Figure): Diagnostic[] {
  const present = new Set(figure.series.flatMap(everyPoint).map(pointKey));
  const gone = previous.series
    .flatMap(everyPoint)
    .filter((point) => point.rows.length > 0 && !present.has(pointKey(point)));
  const [first] = gone;
  if (!first) return [];
  const titles = listOf(unique(gone.map(({ title }) => quote(title))), 4);
  const message = `The figure ${quote(figure.spec.id)} had ${titles} in the run ${quote(first.view.run.id)}, but not in ${quote(figure.dataset.published.id)}. Claims about all its points no longer cover ${gone.length === 1 ? 'it' : 'them'}.`;
  const fix = 'Measure it again. If it is gone for good, reread the claims, and leave it out with "where".';
  return [warning('point-vanished', figure.spec.source, message, fix)];
}

/** Reports a default baseline or an order that has moved, and points that are gone, since the run before the published one. */
export function checkAgainstPreviousRun(figure: Figure, evaluation: Evaluation): Diagnostic[] {
  const previous = figure.runs[0] === figure.dataset.published ? previousOf(figure) : null;
  return previous
    ? [movedBaseline, movedOrder, vanishedPoints].flatMap((check) => check(figure, previous, evaluation))
    : [];
}
