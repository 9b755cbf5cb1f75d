import type { StackChart } from '../chart.ts';
import type { Mark } from '../marks/mark.ts';

/** A part under this share of the axis would vanish beneath its seam. */
const SEAMLESS = 0.01;

/** One bar of a stack, on an axis of this `span`. Parts run right from zero, and negative ones left. */
export function stackMarks(
  { parts }: StackChart['bars'][number],
  span: number,
  patternOf: (part: number) => string,
): Mark[] {
  const bars: Mark[] = [];
  const seams: Mark[] = [];
  let ahead = 0;
  let behind = 0;
  for (const [index, { value }] of parts.entries()) {
    if (value === 0) continue;
    const start = value > 0 ? ahead : behind;
    if (value > 0) ahead += value;
    else behind += value;
    bars.push({ type: 'bar', x: [start, start + value], pattern: patternOf(index) });
    if (start !== 0 && Math.abs(value) / span > SEAMLESS)
      seams.push({ type: 'rule', from: [start, 1], to: [start, -1], ink: 'surface' });
  }
  return [...bars, ...seams];
}
