import { slugOf } from '../../base/slug.ts';

const MAX_LENGTH = 40;

/** Any text as a name for a file or a figure: `Résultats (2)` is `resultats-2`. Null if nothing fit is left. */
export function plainName(text: string): string | null {
  const letters = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = [...(letters.match(/[a-z\d]+(?:_[a-z\d]+)*/g) ?? [])];
  // The first word says what it is, and the last ones tell it from its like.
  while (words.length > 2 && words.join('-').length > MAX_LENGTH) words.splice(1, 1);
  const whole = words.join('-');
  const name = whole.length > MAX_LENGTH ? whole.slice(0, MAX_LENGTH + 1).replace(/[-_][^-_]*$|.$/, '') : whole;
  return slugOf(name) === name ? name : null;
}
