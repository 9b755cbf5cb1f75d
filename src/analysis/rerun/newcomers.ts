import { attempt } from '../../base/diagnostics.ts';
import type { Run } from '../../model/dataset.ts';
import type { Judged } from '../claims/claim.ts';
import { readingsIn } from '../claims/explain.ts';
import type { Figure } from '../figure.ts';
import { figureAsPublished } from '../figures/build.ts';
import { everyPoint, pointKey } from '../figures/points.ts';

// Another run is drawn into the published points. Those that it adds would count too, once it is published.

export interface Newcomers {
  /** The figure with all the points of the run. */
  figure: Figure;
  keys: Set<string>;
}

const keysIn = ({ series }: Figure): string[] => series.flatMap(everyPoint).map(pointKey);

/** The points that `run` would add to a figure; null if there are none. */
export function newcomersIn(published: Figure, run: Run): Newcomers | null {
  if (published.layout.roles.spansHistory || published.runs[0] === run) return null;
  const figure = attempt([], () => figureAsPublished(published, run));
  const known = new Set(keysIn(published));
  const keys = new Set(figure ? keysIn(figure).filter((key) => !known.has(key)) : []);
  return figure && keys.size > 0 ? { figure, keys } : null;
}

/** Whether a newcomer stands in a claim's way. It can push a point out of the top without being set against it. */
export const isContested = ({ use, checks }: Judged, { keys }: Newcomers): boolean =>
  checks.some(
    (check) =>
      (check.verdict === 'broken' || check.verdict === 'unclear') &&
      (use.props.is === 'top' || readingsIn(check).some(({ point }) => keys.has(pointKey(point)))),
  );
