import { uniqueBy } from '../../base/collections.ts';
import { circle, colourClass, marker, offScaleMarker, stroked } from '../svg/markup.ts';
import { cloud } from '../svg/paths.ts';
import type { DotMark, MarkType } from './mark.ts';
import { isBlot, vertexOf } from './place.ts';

export const RADII = { point: 4.5, sample: 1.6, outlier: 2.2, round: 1.7 };

const STYLES = {
  point: 'ph-c-paint',
  marker: 'ph-c-paint',
  sample: 'ph-c-sample',
  outlier: 'ph-c-paint ph-c-hollow',
  round: 'ph-c-sample',
};
/** Of the crosses in a square of this size, one is drawn. */
const CROSS_CELL = 8;

export const dot: MarkType<DotMark> = {
  points: ({ points }) => points,
  draw(mark, scales) {
    const { look = 'point', colour = 0, nudge } = mark;
    const verticesOf = (points: DotMark['points']) => points.map((point) => vertexOf(scales, point, nudge));
    if (look === 'cloud')
      return { attributes: `${stroked(mark, 4)} opacity=".7"`, content: cloud(verticesOf(mark.points)), isPath: true };
    if (mark.shortest && isBlot(verticesOf(mark.points), mark.shortest)) return { attributes: '', content: '' };
    const isCrossed = look === 'point' || look === 'marker' ? scales.isOff : () => false;
    const crosses = uniqueBy(
      verticesOf(mark.points.filter(isCrossed)),
      ([x, y]) => `${Math.round(x / CROSS_CELL)} ${Math.round(y / CROSS_CELL)}`,
    ).map(([x, y]) => offScaleMarker(x / scales.width, y));
    const dots = verticesOf(mark.points.filter((point) => !isCrossed(point))).map(([x, y]) =>
      look === 'marker' ? marker(colour, x / scales.width, y, mark.size) : circle(x / scales.width, y, RADII[look]),
    );
    return {
      attributes: `class="${STYLES[look]} ${colourClass(mark)}"`,
      content: crosses.join('') + [...new Set(dots)].join(''),
    };
  },
};
