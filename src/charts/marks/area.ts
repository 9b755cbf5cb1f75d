import { colourClass } from '../svg/markup.ts';
import { pathThrough, thinned, type Vertex } from '../svg/paths.ts';
import type { AreaMark, MarkType, XY } from './mark.ts';
import { vertexOf } from './place.ts';

export const area: MarkType<AreaMark> = {
  points: ({ top, bottom }) => [...top, ...bottom],
  draw(mark, scales) {
    const edge = (points: XY[]): Vertex[] => thinned(points.map((point) => vertexOf(scales, point)));
    const outline = [...edge(mark.top), ...edge(mark.bottom).reverse()];
    return {
      attributes: `class="ph-c-bar ${colourClass(mark)}" opacity=".18"`,
      content: outline.length > 2 ? `${pathThrough(outline)}z` : '',
      isPath: true,
    };
  },
};
