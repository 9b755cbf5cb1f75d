import { distance } from 'fastest-levenshtein';
import { columnKey, listOf, quote } from './text.ts';

const comparable = (name: string): string => columnKey(name).replaceAll('-', '_').slice(0, 200);

/** The known name that `name` most likely stands for, or null if none is close. */
export function nearest(name: string, known: readonly string[]): string | null {
  const wanted = comparable(name);
  let best: string | null = null;
  let bestScore = 0.6;
  for (const candidate of known) {
    const offered = comparable(candidate);
    const share = distance(wanted, offered) / Math.max(wanted.length, offered.length, 1);
    const isPart =
      Math.min(wanted.length, offered.length) > 2 && (offered.includes(wanted) || wanted.includes(offered));
    const score = isPart ? share / 2 : share;
    if (score < bestScore) [best, bestScore] = [candidate, score];
  }
  return best;
}

/** The fix for an unknown name: the nearest match, else the choices. `what` is a plural, such as `columns`. */
export function suggest(name: string, known: readonly string[], what: string): string {
  const match = nearest(name, known);
  if (match !== null) return `Did you mean ${quote(match)}?`;
  return known.length === 0 ? `There are no ${what} yet.` : `Use one of the ${what}: ${listOf(known.map(quote), 12)}.`;
}
