import { escaped } from './markup.ts';

// The reader's font is unknown, so text is measured as in DejaVu Sans, the widest of the usual system fonts.

export const FONT_SIZE = 12.5;
export const LINE_HEIGHT = 17;
const BOLD = 1.14;

/** Hundredths of an em for the printable ASCII characters, from the space on. */
const ASCII = [
  32, 40, 46, 84, 64, 95, 78, 28, 39, 39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64, 64, 64, 34, 34, 84,
  84, 84, 53, 100, 68, 69, 72, 77, 67, 61, 78, 75, 30, 56, 67, 56, 89, 75, 79, 67, 79, 72, 67, 64, 73, 68, 99, 69, 68,
  69, 39, 34, 39, 84, 56, 50, 61, 64, 56, 64, 62, 36, 64, 64, 28, 28, 58, 28, 98, 64, 61, 64, 64, 41, 53, 39, 64, 59,
  82, 59, 59, 53, 64, 34, 64, 84,
];

function charWidth(code: number): number {
  if (code < 0x7f) return ASCII[code - 32] ?? 103;
  if (code >= 0x300 && code < 0x370) return 0;
  if (code === 0x2013 || code === 0xb5) return 64;
  if (code >= 0xa0 && code < 0x400) return 80;
  if (code >= 0x400 && code < 0x530) return 84;
  // Half of a surrogate pair: an emoji is wider than a square.
  return code >= 0xd800 && code < 0xe000 ? 68 : 103;
}

export function widthOf(text: string, bold = false): number {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum += charWidth(text.charCodeAt(index));
  return Math.ceil((sum * FONT_SIZE * (bold ? BOLD : 1)) / 100);
}

export const widest = (texts: readonly string[], bold = false): number =>
  texts.reduce((most, text) => Math.max(most, widthOf(text, bold)), 0);

/** How many of `chars` fit in `width`. */
function countFitting(chars: readonly string[], width: number, bold: boolean): number {
  let widthLeft = (width * 100) / FONT_SIZE / (bold ? BOLD : 1);
  const count = chars.findIndex((char) => {
    widthLeft -= charWidth(char.charCodeAt(0)) * char.length;
    return widthLeft < 0;
  });
  return count < 0 ? chars.length : count;
}

/** `text` within `width`. It loses its middle, since benchmarks' names tend to differ at their ends. */
export function clip(text: string, width: number, bold = false): string {
  if (widthOf(text, bold) <= width) return text;
  const chars = [...text];
  const half = (width - widthOf('…', bold)) / 2;
  const head = chars.slice(0, countFitting(chars, half, bold));
  const tail = chars.slice(chars.length - countFitting(chars.toReversed(), half, bold));
  return `${head.join('')}…${tail.join('')}`;
}

/** `text` in at most `most` lines, broken after a space or a separator where there is one. */
export function wrap(text: string, width: number, most: number, bold = false): string[] {
  const lines: string[] = [];
  let rest = text;
  while (lines.length < most - 1 && widthOf(rest, bold) > width) {
    const chars = [...rest.slice(0, 400)];
    const count = Math.max(1, countFitting(chars, width, bold));
    const space = chars.slice(0, count + 1).lastIndexOf(' ');
    const seam = space > count / 2 ? space : chars.slice(0, count).findLastIndex((char) => ' /_-,=:'.includes(char));
    const line = chars.slice(0, seam >= count / 4 ? seam + 1 : count).join('');
    lines.push(line.trimEnd());
    rest = rest.slice(line.length).trimStart();
  }
  return rest || lines.length === 0 ? [...lines, clip(rest, width, bold)] : lines;
}

/** A piece of text in one style. */
export interface Span {
  text: string;
  style: 'plain' | 'strong' | 'quiet' | 'caveat';
}

/** A line of spans, as markup. */
export interface Phrase {
  markup: string;
  width: number;
}

const SPAN_GAP = 7;
const isBold = ({ style }: Span): boolean => style === 'strong';

/** Sets spans in lines of at most `width`. A span moves to the next line whole, and wraps if that is not enough. */
export function phrases(spans: readonly Span[], width: number, linesEach = 2): Phrase[] {
  const lines: Phrase[] = [];
  for (const span of spans) {
    if (!span.text) continue;
    for (const [index, piece] of wrap(span.text, width, linesEach, isBold(span)).entries()) {
      const size = widthOf(piece, isBold(span));
      const last = lines.at(-1);
      const style = span.style === 'plain' ? '' : ` class="ph-c-${span.style}"`;
      if (last && index === 0 && last.width + SPAN_GAP + size <= width) {
        last.markup += ` <tspan${style} dx="3">${escaped(piece)}</tspan>`;
        last.width += SPAN_GAP + size;
      } else lines.push({ markup: style ? `<tspan${style}>${escaped(piece)}</tspan>` : escaped(piece), width: size });
    }
  }
  return lines;
}
