import type { Datum, Spread } from '../chart.ts';
import type { DotMark, Paint, RuleMark, XY } from '../marks/mark.ts';

// A datum's whisker and rounds, for the SVG and the canvas alike.

export type SpreadMark = RuleMark | DotMark;

/** The least length in pixels at which an arm stands clear of a bar's end, and of a dot. */
const CLEAR_OF_BAR = 2.5;
const CLEAR_OF_DOT = 7;

/** A whisker from a bar's end. Over the bar it has the page's colour, since no ink shows on every fill. */
function barWhisker(value: number, { low, high }: Spread): RuleMark[] {
  const [inner, outer] = value < 0 ? [high, low] : [low, high];
  if (inner * value <= 0 || value < low || value > high)
    return [{ type: 'rule', from: [low, 0], to: [high, 0], look: 'whisker', ink: 'text' }];
  const arm = { type: 'rule', from: [value, 0], look: 'arm', shortest: CLEAR_OF_BAR } satisfies Partial<RuleMark>;
  return [
    { to: [inner, 0], ink: 'surface', ...arm },
    { to: [outer, 0], ink: 'text', ...arm },
  ];
}

const dotWhisker = (value: number, { low, high }: Spread): RuleMark[] =>
  [low, high].map((end) => ({ type: 'rule', from: [value, 0], to: [end, 0], look: 'arm', shortest: CLEAR_OF_DOT }));

/** Along a band. The rounds have a lane of their own beneath the bar or the dot. */
export function levelSpread({ value, spread, rounds }: Datum, isOnBar: boolean): SpreadMark[] {
  const marks: SpreadMark[] = spread && value !== null ? (isOnBar ? barWhisker : dotWhisker)(value, spread) : [];
  if (rounds.length < 2) return marks;
  const points = rounds.toSorted((a, b) => a - b).map((round): XY => [round, isOnBar ? -1 : 0]);
  return [...marks, { type: 'dot', points, look: 'round', shortest: CLEAR_OF_DOT, nudge: [0, isOnBar ? 3.5 : 8] }];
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
      shortest: CLEAR_OF_DOT,
      nudge: [dodge, 0],
      ...paint,
    });
  if (rounds.length > 1) {
    const points = rounds.toSorted((a, b) => a - b).map((round): XY => [x, round]);
    marks.push({
      type: 'dot',
      points,
      look: 'sample',
      shortest: CLEAR_OF_DOT,
      nudge: [dodge + ROUNDS_ASIDE, 0],
      ...paint,
    });
  }
  return marks;
}
