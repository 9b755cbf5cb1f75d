import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import type { ClaimUse, Use } from '../../model/page.ts';
import type { Claim, Quote } from '../evaluation.ts';
import type { Figure } from '../figure.ts';
import { proseOf } from '../quotes.ts';
import { judge } from './judge.ts';
import { ownWords } from './own-words.ts';

export type Judged = Omit<Claim, 'page'>;

export const usesWithin = (use: Use): Use[] =>
  use.prose.flatMap((part) => (typeof part === 'string' ? [] : [part, ...usesWithin(part)]));

/** A claim with no words writes its own. */
export const isWordless = ({ prose }: Use): boolean =>
  prose.every((part) => typeof part === 'string' && part.trim() === '');

/** A claim on one figure, with its words filled in. Null if it makes no sense, and `diagnostics` then says why. */
export function claimOf(
  use: ClaimUse,
  figure: Figure,
  quotes: Map<Use, Quote>,
  diagnostics: Diagnostic[],
): Judged | null {
  const problems: Diagnostic[] = [];
  const judgement = attempt(problems, () => judge(use, figure));
  diagnostics.push(...problems);
  // A point whose row is gone cannot be told from a typo. Either way the claim has nothing to stand on.
  if (!judgement && !problems.some(({ code }) => code === 'unknown-point' || code === 'unknown-series')) return null;
  return {
    use,
    figure,
    text: isWordless(use) ? ownWords(use.props, judgement, figure) : proseOf(use, (inner) => quotes.get(inner)?.text),
    quotes: usesWithin(use).flatMap((inner) => quotes.get(inner) ?? []),
    ...(judgement ?? { verdict: 'unmeasured', noise: 'unknown', checks: [] }),
  };
}
