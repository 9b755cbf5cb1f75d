import { colourClass, rect } from '../svg/markup.ts';
import type { BarMark, MarkType } from './mark.ts';
import { cornersOf, spanOf } from './place.ts';

/** About a pixel: a value that is not zero never looks like none. */
const SLIVER = 0.003;

export const bar: MarkType<BarMark> = {
  points: cornersOf,
  draw(mark, scales) {
    const { x, look = 'solid', pattern } = mark;
    const [from, to] = [scales.x(x[0]), scales.x(x[1])];
    const span = spanOf(mark, scales);
    if (pattern) return { attributes: '', content: rect(from, to, ...span, `fill="url(#${pattern})"`) };
    const end = from + Math.sign(x[1] - x[0]) * Math.max(Math.abs(to - from), SLIVER);
    const style = `class="ph-c-${look === 'box' ? 'box' : 'bar'} ${colourClass(mark)}"`;
    return { attributes: '', content: rect(from, end, ...span, style) };
  },
};
