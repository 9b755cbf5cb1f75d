import type { Datum } from '../chart.ts';
import type { DotMark, Paint, RuleMark } from '../marks/mark.ts';

// A datum's whisker and rounds, for the SVG and the canvas alike.

export type SpreadMark = RuleMark | DotMark;

/** Along a band. The rounds stand by turns above and below the whisker, so that close ones can be counted. */
export function levelSpread({ spread, rounds }: Datum, isOnBar: boolean): SpreadMark[] {
  const aside = isOnBar ? 4.5 : 8;
  const whisker = (look: RuleMark['look'], ink: Paint['ink']): RuleMark[] =>
    spread ? [{ type: 'rule', from: [spread.low, 0], to: [spread.high, 0], look, ink }] : [];
  const dots = (rounds.length > 1 ? rounds : [])
    .toSorted((a, b) => a - b)
    .map(
      (round, index): DotMark => ({
        type: 'dot',
        points: [[round, 0]],
        nudge: [0, index % 2 ? aside : -aside],
        look: 'round',
      }),
    );
  // A whisker gets a rim, since no one colour shows on every fill.
  return [...whisker('rim', 'surface'), ...whisker('whisker', 'text'), ...dots];
}

/** Rounds stand this far to the right of an upright whisker, where the marker does not hide them. */
const ROUNDS_ASIDE = 7;

/** At an `x` of a line or a scatter, `dodge` pixels to its right. */
export function uprightSpread({ spread, rounds }: Datum, x: number, dodge: number, paint: Paint): SpreadMark[] {
  const marks: SpreadMark[] = [];
  if (spread)
    marks.push({
      type: 'rule',
      from: [x, spread.low],
      to: [x, spread.high],
      look: 'whisker',
      nudge: [dodge, 0],
      ...paint,
    });
  if (rounds.length > 1) {
    const points = rounds.map((round): [number, number] => [x, round]);
    marks.push({ type: 'dot', points, look: 'sample', nudge: [dodge + ROUNDS_ASIDE, 0], ...paint });
  }
  return marks;
}
