import type { Axis, Datum } from '../chart.ts';
import { isOffScale, type Scale } from '../scale.ts';
import { colourClass, dot, group, line, offScaleMarker, painted, rect } from './markup.ts';

/** About a pixel: a value that is not zero never looks like none. */
const SLIVER = 0.003;

export interface Band {
  /** The middle of the row. */
  y: number;
  thickness: number;
}

/** A bar from zero, or a dot on a log axis, which has no zero to start from. */
export function valueShape(value: number, colour: number, scale: Scale, kind: Axis['scale'], band: Band): string {
  const at = scale.at(value);
  if (isOffScale(value, kind)) return group(painted(colour), offScaleMarker(at, band.y));
  if (kind === 'log') return group(painted(colour), dot(at, band.y, 4.5));
  const zero = scale.at(0);
  const end = zero + Math.sign(value) * Math.max(Math.abs(at - zero), SLIVER);
  return rect(zero, end, band.y - band.thickness / 2, band.thickness, `class="ph-c-bar ${colourClass(colour)}"`);
}

export function whisker({ spread }: Datum, scale: Scale, y: number): string {
  if (!spread) return '';
  const low = scale.at(spread.low);
  const high = scale.at(spread.high);
  // Too short to see, it would only blot out a tiny bar. The range is printed too.
  if (high - low < SLIVER) return '';
  return line(low, y, high, y) + line(low, y - 4, low, y + 4) + line(high, y - 4, high, y + 4);
}

/** The single rounds, by turns above and below the whisker, so that close ones can be counted. */
export const roundDots = ({ rounds }: Datum, scale: Scale, y: number, aside: number): string =>
  rounds.length < 2
    ? ''
    : rounds
        .toSorted((a, b) => a - b)
        .map((round, index) => dot(scale.at(round), y + (index % 2 ? aside : -aside), 2))
        .join('');
