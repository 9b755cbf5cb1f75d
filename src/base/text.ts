import { memoized } from './collections.ts';

/** The form in which two column names are compared: case, accents' encoding and spaces against underscores don't count. */
export const columnKey = memoized((name): string =>
  name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '_'),
);

// They come with text that is pasted from a page or a word processor, and no reader can see the difference.
const ODD_SPACES = /[\u00a0\u2000-\u200a\u202f\u205f]/g;
const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u2060]/g;

/** The form in which two labels are compared: as they look, except that `4.0` is `4`. */
export function labelKey(label: string): string {
  const seen = /[^ -~]/.test(label) ? label.replace(ODD_SPACES, ' ').replace(INVISIBLE, '') : label;
  return seen.includes('.0') ? seen.replace(/^(-?\d+)\.0+$/, '$1') : seen;
}

/** Orders `run2` before `run10`, the same in every locale. */
export function compareNaturally(a: string, b: string): number {
  const left = a.split(/(\d+)/);
  const right = b.split(/(\d+)/);
  for (const [index, part] of left.entries()) {
    const other = right[index];
    if (other === undefined) return 1;
    if (part === other) continue;
    const byNumber = index % 2 === 1 ? Number(part) - Number(other) : 0;
    return byNumber || (part < other ? -1 : 1);
  }
  return left.length - right.length;
}

/** A user's text in quotes, cut short enough for a message. */
export const quote = (text: string): string => `"${shorten(text, 120)}"`;

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** `a, b and c`; past `most` items, `a, b and 3 more`. */
export function listOf(items: readonly string[], most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** `1 round`, `3 rounds`. */
export const countOf = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `1st`, `2nd`, `13th`, `23rd`. */
export const ordinal = (rank: number): string =>
  `${rank}${(Math.floor(rank / 10) % 10 !== 1 && ['th', 'st', 'nd', 'rd'][rank % 10]) || 'th'}`;

/** The start that all names share, up to its last `/`. */
export function sharedFolder(names: string[]): string {
  const [first = ''] = names;
  const ends = [...first.matchAll(/\/(?=.)/g)].map(({ index }) => first.slice(0, index + 1));
  return (
    (names.length > 1 && ends.findLast((start) => names.every((name) => name.startsWith(start) && name !== start))) ||
    ''
  );
}

const IN_A_NAME = /[\p{L}\p{N}_/-]/u;

/** Whether a sentence has a name as a whole, and not as a part of a longer one. */
export function mentions(sentence: string, name: string | null): boolean {
  const parts = name ? sentence.split(name) : [];
  return parts.slice(1).some((after, index) => !IN_A_NAME.test((parts[index] ?? '').slice(-1) + after.slice(0, 1)));
}
