import { colourClass, escaped, text as textElement } from '../svg/markup.ts';
import type { MarkType, TextMark } from './mark.ts';

export const text: MarkType<TextMark> = {
  points: ({ at }) => [at],
  draw(mark, scales) {
    const { at, nudge: [dx, dy] = [0, 0], anchor = 'middle', ink = 'text' } = mark;
    return {
      // The palette's colours have too little contrast for words.
      attributes: `class="ph-c-halo ph-c-bar ${colourClass({ ink })}"`,
      content: textElement(scales.x(at[0]), dx, scales.y(at[1]) + dy, escaped(mark.text), anchor),
    };
  },
};
