import { escaped } from './markup.ts';
import { clip, FONT_SIZE, widthOf } from './text.ts';

const SIZE = 11;
const PADDING = 6;
const LONGEST_LABEL = 320;
const COLOURS = { label: '#555', value: '#0b63b6', caveat: '#9a5300' };

/** A label and a value side by side. It brings its own colours, so it reads on any page. */
export function badgeSvg(label: string, value: string, hasCaveat: boolean): string {
  const texts = [clip(label, LONGEST_LABEL), value];
  const [left = 0, right = 0] = texts.map((text) => Math.ceil((widthOf(text) * SIZE) / FONT_SIZE) + 2 * PADDING);
  const width = left + right;
  const name = escaped(`${label}: ${value}`);
  const centres = [left / 2, left + right / 2];
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="${name}" width="${width}" height="20" viewBox="0 0 ${width} 20">` +
    `<title>${name}</title><rect width="${width}" height="20" rx="3" fill="${hasCaveat ? COLOURS.caveat : COLOURS.value}"/>` +
    `<path d="M3 0H${left}V20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="${COLOURS.label}"/>` +
    `<g fill="#fff" font-family="Helvetica,Arial,sans-serif" font-size="${SIZE}" text-anchor="middle">` +
    `${texts.map((text, index) => `<text x="${centres[index]}" y="14">${escaped(text)}</text>`).join('')}</g></svg>\n`
  );
}
