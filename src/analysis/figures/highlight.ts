import { remember, unique } from '../../base/collections.ts';
import { type Diagnostic, error } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { quote } from '../../base/text.ts';
import { placeOf } from '../../model/source.ts';
import type { Figure, Point } from '../figure.ts';
import { pointNamed, seriesNamed } from './find.ts';

export function checkHighlights(figure: Figure): Diagnostic[] {
  const { spec, series, categories } = figure;
  return (spec.highlight ?? []).flatMap((name, index) => {
    if (seriesNamed(figure, name) ?? pointNamed(figure, name)) return [];
    const known = unique([...series.flatMap((one) => one.name ?? []), ...categories]);
    const message = `The figure ${quote(spec.id)} has no point or series ${quote(name)} to highlight.`;
    return error('unknown-point', placeOf(spec.source, 'highlight', index), message, suggest(name, known, 'names'));
  });
}

const highlights = new WeakMap<Figure, { series: Set<unknown>; points: Set<unknown> }>();

/** Whether `highlight` names the point or its series. A name that is both means the series. */
export function isHighlighted(figure: Figure, { x, series }: Pick<Point, 'series'> & { x?: string }): boolean {
  const named = remember(highlights, figure, () => {
    const found = { series: new Set<unknown>(), points: new Set<unknown>() };
    for (const name of figure.spec.highlight ?? []) {
      const [one, point] = [seriesNamed(figure, name), pointNamed(figure, name)];
      if (one) found.series.add(one.name);
      else if (point) found.points.add(point.x);
    }
    return found;
  });
  return named.series.has(series) || named.points.has(x);
}
