import type { Paint } from '../marks/mark.ts';
import { PALETTE } from '../palette.ts';
import { markerOf, type Shape } from '../symbols.ts';

// A drawing is laid out for the least width at which it is shown, and stretches from there: x is a share of the
// plot's width (`at`, from 0 to 1), while y, type and markers are in pixels.

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
// XML forbids control characters and lone surrogates even as entities; a direction override would spill into values.
const UNSAFE = /[&<>"\p{Cc}\p{Cs}\u202a-\u202e\ufffe\uffff]/gu;

export const escaped = (text: string): string =>
  text.replace(UNSAFE, (char) => ENTITIES[char] ?? (/\s/.test(char) ? ' ' : '\ufffd'));

export const px = (pixels: number): number => Math.round(pixels * 10) / 10 || 0;

export const percent = (at: number): string => (at ? `${Math.round(at * 1e4) / 100}%` : '0');

export function colourClass({ colour, emphasis, ink, faint }: Paint): string {
  const named = ink ?? emphasis ?? (colour === undefined ? 'quiet' : null);
  return (named ? `ph-c-${named}` : `ph-t${(colour ?? 0) % PALETTE.light.length}`) + (faint ? ' ph-c-faint' : '');
}

export const group = (attributes: string, content: string): string => content && `<g ${attributes}>${content}</g>`;

export const dashed = (dash: readonly number[]): string => (dash.length ? ` stroke-dasharray="${dash.join(' ')}"` : '');

export const line = (from: number, y1: number, to: number, y2: number): string =>
  `<line x1="${percent(from)}" y1="${px(y1)}" x2="${percent(to)}" y2="${px(y2)}"/>`;

export const rect = (from: number, to: number, y: number, height: number, attributes: string): string =>
  `<rect ${attributes} x="${percent(Math.min(from, to))}" y="${px(y)}" width="${percent(Math.abs(to - from))}" height="${px(height)}"/>`;

export const circle = (at: number, y: number, radius: number): string =>
  `<circle cx="${percent(at)}" cy="${px(y)}" r="${radius}"/>`;

export type Anchor = 'start' | 'middle' | 'end';

/** One line of text, centred on `y`. `content` is markup. */
export const text = (at: number, dx: number, y: number, content: string, anchor: Anchor = 'start'): string =>
  `<text x="${percent(at)}"${dx ? ` dx="${px(dx)}"` : ''} y="${px(y + 4.4)}"${anchor === 'start' ? '' : ` text-anchor="${anchor}"`}>${content}</text>`;

/** Content in pixels, around a place that moves as the drawing stretches. */
export const pinned = (at: number, y: number, content: string): string =>
  `<svg x="${percent(at)}" y="${px(y)}" overflow="visible">${content}</svg>`;

export const OUTLINES: Record<Exclude<Shape, 'circle'>, string> = {
  square: 'M-3.3-3.3h6.6v6.6h-6.6z',
  triangle: 'M0-4.6l4.3 7.6h-8.6z',
  diamond: 'M0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z',
  wedge: 'M0 4.6l4.3-7.6h-8.6z',
  arrow: 'M4.6 0l-7.6 4.3v-8.6z',
};

/** A colour's marker. It takes its colour from the group around it. */
export function marker(colour: number, at: number, y: number, size = 1): string {
  const scaled = size === 1 ? '' : ` transform="scale(${size})"`;
  const { shape, hollow } = markerOf(colour);
  const outline =
    shape === 'circle' ? circle(at, y, px(3.6 * size)) : pinned(at, y, `<path${scaled} d="${OUTLINES[shape]}"/>`);
  return hollow ? group('class="ph-c-hollow"', outline) : outline;
}

/** The marker of a value that its axis cannot hold. */
export const offScaleMarker = (at: number, y: number): string =>
  pinned(at, y, '<path d="M-4-4l8 8m0-8l-8 8" stroke-width="2"/>');

/** The attributes of a group of markers or of solid shapes. */
export const painted = (paint: Paint): string => `class="ph-c-paint ${colourClass(paint)}"`;

/** The attributes of a line, whose stroke keeps its width as the drawing stretches. */
export const stroked = (paint: Paint, width: number, dash: readonly number[] = []): string =>
  `class="ph-c-line ${colourClass(paint)}" stroke-width="${width}"${dashed(dash)} vector-effect="non-scaling-stroke"`;
