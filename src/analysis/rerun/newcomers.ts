import { attempt } from '../../base/diagnostics.ts';
import type { Run } from '../../model/dataset.ts';
import type { Judged } from '../claims/claim.ts';
import { readingsIn } from '../claims/explain.ts';
import type { Check } from '../evaluation.ts';
import type { Figure } from '../figure.ts';
import { layoutAsPublished, withLayout } from '../figures/build.ts';
import type { Layout } from '../figures/layout.ts';
import { everyPoint, pointKey } from '../figures/points.ts';

// Another run is drawn into the published points. The systems and tests that it adds would count too, once it is published.

const scenariosIn = ({ series }: Layout): string[] =>
  series.flatMap(({ name, facet, groups }) =>
    groups.map(({ x }) => pointKey({ x: x.text, series: name, facet: facet?.name ?? null })),
  );

/** The figure with the scenarios that `run` would add to it; null if there are none. */
export function withNewcomers(published: Figure, run: Run): Figure | null {
  if (published.layout.roles.spansHistory || published.runs[0] === run) return null;
  const layout = attempt([], () => layoutAsPublished(published, run));
  const known = new Set(scenariosIn(published.layout));
  if (!layout || scenariosIn(layout).every((key) => known.has(key))) return null;
  return attempt([], () => withLayout(published, layout));
}

const keysOf = (check: Check): string[] => readingsIn(check).map(({ point }) => pointKey(point));

/**
 * Whether newcomers stand in a claim's way: as a point that it is set against, or by moving a score. Two published
 * points that only `wider` compares are there by the order of the run's rows, unless one was pushed out of a top.
 */
export function isContested(wider: Judged, narrow: Judged): boolean {
  const known = new Set(narrow.figure.series.flatMap(everyPoint).map(pointKey));
  const compared = new Set(narrow.checks.map((check) => keysOf(check).join('\n')));
  return wider.checks
    .filter(({ verdict }) => verdict === 'broken' || verdict === 'unclear')
    .map(keysOf)
    .some(
      (keys) => wider.use.props.is === 'top' || compared.has(keys.join('\n')) || keys.some((key) => !known.has(key)),
    );
}
