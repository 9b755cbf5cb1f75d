import { usesWithin } from '../claims/claim.ts';
import type { Figure, Point } from '../figure.ts';
import { everyPoint } from '../figures/points.ts';
import { type Conclusions, claimAgain, type Published } from './conclusions.ts';

const keyOf = ({ x, series, facet }: Point): string => JSON.stringify([x, series, facet]);

/** A claim that names no other side means the published baseline, whichever point now comes first. */
function withBaselinesOf(published: Figure, figure: Figure): Figure {
  const points = new Map(figure.series.flatMap(everyPoint).map((point) => [keyOf(point), point]));
  const baselines = new Map<Point, Point>();
  for (const pair of published.baselines) {
    const [of, to] = pair.map((point) => points.get(keyOf(point)));
    if (of && to) baselines.set(of, to);
  }
  return { ...figure, baselines };
}

/** The claims that rest on some figures, judged again on those as a reader has made them. */
export function claimsAsChosen({ claims, quotes }: Published, own: Map<Figure, Figure>): Conclusions['claims'] {
  const figures = new Map([...own].map(([published, figure]) => [published, withBaselinesOf(published, figure)]));
  return claims.flatMap((published) => {
    const used = [published, ...usesWithin(published.use).flatMap((inner) => quotes.get(inner) ?? [])];
    if (!used.some(({ figure }) => figures.has(figure))) return [];
    const figure = figures.get(published.figure) ?? published.figure;
    return { published, now: claimAgain(published, figure, quotes, figures, []) };
  });
}
