import { colourClass, dashed, line, pinned, px } from '../svg/markup.ts';
import type { MarkType, RuleMark } from './mark.ts';
import { vertexOf } from './place.ts';

/** Half the length of a whisker's cap. */
export const CAP = 4;
/** Any shorter, a whisker would only blot out its point. The range is printed too. */
const SHORTEST_WHISKER = 0.003;

const STYLES = { plain: 'ph-c-rule', strong: 'ph-c-median', whisker: 'ph-c-whisker', rim: 'ph-c-rim' };

function whisker(from: number, y1: number, to: number, y2: number): string {
  if (y1 === y2) {
    if (Math.abs(to - from) < SHORTEST_WHISKER) return '';
    return line(from, y1, to, y1) + [from, to].map((end) => line(end, y1 - CAP, end, y1 + CAP)).join('');
  }
  const top = px(Math.min(y1, y2));
  const length = px(Math.max(y1, y2) - top);
  return length === 0 ? '' : pinned(from, top, `<path d="M-${CAP} 0h${2 * CAP}M0 0v${length}m-${CAP} 0h${2 * CAP}"/>`);
}

export const rule: MarkType<RuleMark> = {
  points: ({ from, to }) => [from, to],
  draw(mark, scales) {
    const { look = 'plain', dash = [], nudge } = mark;
    const from = vertexOf(scales, mark.from, nudge);
    const to = vertexOf(scales, mark.to, nudge);
    const isCapped = look === 'whisker' || look === 'rim';
    return {
      attributes: `class="${STYLES[look]} ${colourClass(mark)}"${dashed(dash)}`,
      content: (isCapped ? whisker : line)(from[0] / scales.width, from[1], to[0] / scales.width, to[1]),
      obstacles: isCapped ? [] : [[from, to]],
    };
  },
};
