import { colourClass, dashed, line, pinned, px } from '../svg/markup.ts';
import type { MarkType, RuleMark } from './mark.ts';
import { isBlot, vertexOf } from './place.ts';

/** Half the length of a whisker's cap. */
export const CAP = 4;

const STYLES = { plain: 'ph-c-rule', strong: 'ph-c-median', whisker: 'ph-c-whisker', arm: 'ph-c-whisker' };

function whisker(from: number, y1: number, to: number, y2: number): string {
  if (y1 === y2) return line(from, y1, to, y1) + [from, to].map((end) => line(end, y1 - CAP, end, y1 + CAP)).join('');
  const top = px(Math.min(y1, y2));
  const length = px(Math.max(y1, y2) - top);
  return pinned(from, top, `<path d="M-${CAP} 0h${2 * CAP}M0 0v${length}m-${CAP} 0h${2 * CAP}"/>`);
}

export const rule: MarkType<RuleMark> = {
  points: ({ from, to }) => [from, to],
  draw(mark, scales) {
    const { look = 'plain', dash = [], nudge, shortest = 1 } = mark;
    const start = vertexOf(scales, mark.from, nudge);
    const end = vertexOf(scales, mark.to, nudge);
    const [from, y1, to, y2] = [start[0] / scales.width, start[1], end[0] / scales.width, end[1]];
    const attributes = `class="${STYLES[look]} ${colourClass(mark)}"${dashed(dash)}`;
    if (isBlot([start, end], shortest)) return { attributes, content: '' };
    if (look === 'whisker') return { attributes, content: whisker(from, y1, to, y2) };
    if (look !== 'arm') return { attributes, content: line(from, y1, to, y2), obstacles: [[start, end]] };
    // A cap as tall as a thin bar would cut it in two.
    const cap = Math.min(CAP, Math.abs(scales.y(0.5) - scales.y(0)));
    return { attributes, content: line(from, y1, to, y2) + line(to, y2 - cap, to, y2 + cap) };
  },
};
