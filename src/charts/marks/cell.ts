import { colourClass, rect } from '../svg/markup.ts';
import type { CellMark, MarkType } from './mark.ts';
import { cornersOf, spanOf } from './place.ts';

export const cell: MarkType<CellMark> = {
  points: cornersOf,
  draw: (mark, scales) => ({
    attributes: `class="ph-c-bar ${colourClass(mark)}"`,
    content: rect(
      scales.x(mark.x[0]),
      scales.x(mark.x[1]),
      ...spanOf(mark, scales),
      `opacity="${Math.round(mark.shade * 100) / 100 || 0}"`,
    ),
  }),
};
