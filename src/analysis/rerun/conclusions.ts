import { remember } from '../../base/collections.ts';
import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import type { Run } from '../../model/dataset.ts';
import type { Use } from '../../model/page.ts';
import { claimOf, type Judged, usesWithin } from '../claims/claim.ts';
import { readingsIn } from '../claims/explain.ts';
import { weakest } from '../claims/judge.ts';
import type { Judgement, Quote } from '../evaluation.ts';
import type { Figure } from '../figure.ts';
import { figureOn, isPinned } from '../figures/build.ts';
import { proseOf } from '../quotes.ts';
import { isContested, withNewcomers } from './newcomers.ts';

/** Figures and the claims on them, as published. */
export interface Published {
  figures: Figure[];
  claims: Judged[];
  quotes: Map<Use, Quote>;
}

export interface Again<Thing> {
  published: Thing;
  now: Thing;
}

export interface Conclusions {
  /** The figures that follow the run. One that it cannot fill for certain is left out, with an error. */
  figures: Again<Figure>[];
  claims: Again<Judged>[];
  /** The claims on figures that show fixed runs, which no other run can change. */
  pinned: Judged[];
}

/** Whether a run contradicts a claim: beyond noise, or with nothing to tell noise by. */
export const isRefuted = ({ verdict, noise }: Judgement): boolean => verdict === 'broken' && noise !== 'unclear';

/** Whether a point that a claim needs has its rows and its column in the run, and yet no value. */
export const hasEmptyPoint = ({ checks }: Judged): boolean =>
  checks
    .flatMap(readingsIn)
    .some(
      ({ point, metric, sample }) => sample.value === null && point.rows.length > 0 && point.view.column(metric.name),
    );

export const hasValues = ({ points }: Figure): boolean => points.some(({ sample }) => sample.value !== null);

export const SEPARATE_THEM = 'Keep the rows of one of them, or add that column to the dataset as a parameter.';

/** A claim on `figure`, with its numbers from what stands in `figures` for the published ones. */
export function claimAgain(
  { use }: Judged,
  figure: Figure,
  published: Published['quotes'],
  figures: Map<Figure, Figure>,
  diagnostics: Diagnostic[],
): Judged {
  const quotes = new Map<Use, Quote>();
  for (const inner of usesWithin(use)) {
    const before = published.get(inner);
    // A number that the run cannot give leaves a gap in the words.
    const quoted = before && attempt([], () => before.on(figures.get(before.figure) ?? before.figure));
    if (quoted) quotes.set(inner, quoted);
  }
  return (
    claimOf(use, figure, quotes, diagnostics) ?? {
      use,
      figure,
      text: proseOf(use, (inner) => quotes.get(inner)?.text),
      quotes: [...quotes.values()],
      verdict: 'unmeasured',
      noise: 'unknown',
      checks: [],
    }
  );
}

const isWeaker = (one: Judgement, other: Judgement): boolean =>
  isRefuted(one) ? !isRefuted(other) : weakest([one.verdict, other.verdict]) !== other.verdict;

/**
 * Draws the figures and judges the claims on another run of their dataset. `problems` gets what is wrong with the
 * run, and `untestable` why a claim makes no sense on it, as with a ratio to zero.
 */
export function conclusionsOn(
  { figures, claims, quotes }: Published,
  run: Run,
  problems: Diagnostic[],
  untestable: Diagnostic[],
): Conclusions {
  const found: Diagnostic[] = [];
  const drawn = new Map<Figure, Figure>();
  for (const figure of figures.filter((one) => !isPinned(one))) {
    const now = attempt(found, () => figureOn(figure, run, found));
    if (now) drawn.set(figure, now);
  }
  problems.push(...found.map((one) => (one.code === 'mixed-scenarios' ? { ...one, fix: SEPARATE_THEM } : one)));
  const widened = new Map<Figure, Figure | null>();
  function judged(published: Judged, figure: Figure): Judged {
    const now = claimAgain(published, figure, quotes, drawn, untestable);
    const whole = remember(widened, published.figure, () => withNewcomers(published.figure, run));
    const wider = whole && claimAgain(published, whole, quotes, drawn, []);
    return wider && isWeaker(wider, now) && isContested(wider, now) ? wider : now;
  }
  return {
    figures: [...drawn].map(([published, now]) => ({ published, now })),
    claims: claims.flatMap((published) => {
      const figure = drawn.get(published.figure);
      return figure ? { published, now: judged(published, figure) } : [];
    }),
    pinned: claims.filter(({ figure }) => isPinned(figure)),
  };
}
