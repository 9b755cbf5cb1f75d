import { slugOf } from '../../base/slug.ts';

const LONGEST = 40;

/** Any text as a name for a file or a figure: `Résultats (2)` is `resultats-2`. Null if nothing fit is left. */
export function plainName(text: string): string | null {
  const letters = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = letters.match(/[a-z\d]+(?:_[a-z\d]+)*/g) ?? [];
  const name = words.join('-').slice(0, LONGEST).replace(/[-_]$/, '');
  return slugOf(name) === name ? name : null;
}
