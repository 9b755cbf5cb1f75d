import { stroked } from '../svg/markup.ts';
import { clipped, pathThrough, thinned } from '../svg/paths.ts';
import type { LineMark, MarkType } from './mark.ts';
import { vertexOf } from './place.ts';

/** With fewer pixels than this to each of its points, a line is thinned. */
const CROWDED = 10;

export const line: MarkType<LineMark> = {
  points: ({ points }) => points,
  draw(mark, scales) {
    const vertices = mark.points.map((point) => vertexOf(scales, point, mark.nudge));
    const seen = vertices.length > scales.width / CROWDED ? thinned(vertices) : vertices;
    const stretches = clipped(seen, scales.width, scales.height);
    return {
      attributes: stroked(mark, mark.width ?? 2, mark.dash),
      content: stretches.map(pathThrough).join(''),
      isPath: true,
      obstacles: stretches,
    };
  },
};
