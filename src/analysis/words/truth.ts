import { converter, unitOf } from '../../base/units.ts';
import { difference } from '../compare.ts';
import type { Metric } from '../figure.ts';
import type { Pair } from './facts.ts';
import type { Size } from './sizes.ts';
import type { Assertion } from './statements.ts';

// Words are looser than numbers. These are the factors by which they may be off and still be true.
const ROUNDED = 1.25;
const ORDER_OF_MAGNITUDE = 3.2;
const LEVEL = 1.1;
const ALIKE = 1.25;
const NEARLY = 1.6;
const SLIGHT = 2;
/** "At least 2×" of 1.98× is rounding. */
const AT_BOUND = 1.02;

/** Why some words are false. */
export type Fault = 'direction' | 'size';

const factorOf = (a: number, b: number): number | null => (a * b > 0 ? Math.max(a / b, b / a) : null);

function isAbout(actual: number, { value, bound, isLoose }: Size, slack = ROUNDED): boolean {
  const tolerance = isLoose ? ORDER_OF_MAGNITUDE : bound ? AT_BOUND : slack;
  return (bound === 'ceiling' || actual >= value / tolerance) && (bound === 'floor' || actual <= value * tolerance);
}

/** A typed amount in the metric's unit; null if it is of something else. */
function inUnit({ kind, value, unit }: Size, metric: Metric): number | null {
  if (kind === 'share') return metric.unit === '%' ? value * 100 : null;
  if (unit) return metric.unit ? (converter(unit, metric.unit)?.(value) ?? null) : null;
  const own = unitOf(metric.unit ?? '');
  return own.size === 1 && /^(?:rate|other:.*)$/.test(own.dimension) ? value : null;
}

/** Whether `a` differs from `b` by a size, in any way in which people mean it. */
function hasSize(a: number, b: number, size: Size, isLiteral: boolean, metric: Metric): boolean {
  const gap = Math.abs(a - b);
  const amount = inUnit(size, metric);
  if (size.kind === 'value') return amount === null || isAbout(gap, { ...size, value: amount });
  const factor = factorOf(a, b);
  if (factor === null) return true;
  if (size.kind === 'times') return isAbout(factor, size);
  // "50% faster" is half the time to some, and 1.5 times the speed to others. On a percentage, it may be points.
  const shares = [
    gap / Math.abs(b),
    ...(isLiteral ? [] : [gap / Math.abs(a)]),
    ...(amount === null ? [] : [gap / 100]),
  ];
  return shares.some((share) => {
    const isRounding = !size.bound && Math.abs(share - size.value) <= 0.01;
    // Of a fall by 90%, what counts is the tenth that is left.
    const isRestOff = !size.bound && share < 1 && a * a < b * b && (factorOf(1 - share, 1 - size.value) ?? 1) > SLIGHT;
    return isRounding || (isAbout(share, size) && !(isRestOff && isLiteral));
  });
}

/** How an assertion fails of the value `a`, set against `b`; null if it is true or cannot be told. */
export function faultOf(assertion: Assertion, a: number, b: number, pair: Partial<Pair>, metric: Metric): Fault | null {
  const way = Math.sign(difference(a, b));
  const factor = factorOf(a, b);
  const isCalledAlike = pair.areAlike?.(a, b) || pair.areAlike?.(b, a);
  switch (assertion.kind) {
    case 'differs': {
      const { sign, size, isLiteral } = assertion;
      // "At most 5% slower" is true of what is faster.
      if (way !== sign)
        return typeof size === 'object' && size?.bound === 'ceiling' && !pair.isApart ? null : 'direction';
      if (size === 'slightly') return (factor ?? 1) >= SLIGHT ? 'size' : null;
      if (size === 'greatly') return factor !== null && factor < LEVEL && metric.unit !== '%' ? 'size' : null;
      if (!size || hasSize(a, b, size, isLiteral, metric)) return null;
      return pair.hasCeiling && hasSize(a, b, { bound: 'ceiling', ...size }, isLiteral, metric) ? null : 'size';
    }
    case 'reaches': {
      const tolerance = assertion.isRough ? ALIKE : pair.isApart ? 1 : LEVEL;
      return way === -assertion.sign && !isCalledAlike && (factor ?? Number.POSITIVE_INFINITY) > tolerance
        ? 'direction'
        : null;
    }
    case 'extreme':
      return way === -assertion.sign ? 'direction' : null;
    case 'multiple': {
      if (factor === null) return null;
      const { sign, size } = assertion;
      const multiple = (a / b) ** sign;
      const isOpposite = (multiple - 1) * (size.value - 1) < 0;
      if (isOpposite && !size.bound && (factorOf(multiple, size.value) ?? 1) > LEVEL) return 'direction';
      if (isAbout(multiple, size)) return null;
      return isOpposite ? 'direction' : 'size';
    }
    case 'alike': {
      const { size } = assertion;
      if (typeof size === 'object' && size) return hasSize(a, b, size, false, metric) ? null : 'size';
      return !isCalledAlike && (factor ?? 1) > (size ? NEARLY : ALIKE) ? 'size' : null;
    }
    case 'value': {
      const { size, mayBeRest } = assertion;
      const value = inUnit(size, metric);
      if (value === null || a < 0) return null;
      const isTrueOf = (actual: number): boolean => isAbout(actual, { ...size, value });
      return isTrueOf(a) || (mayBeRest && metric.unit === '%' && isTrueOf(100 - a)) ? null : 'size';
    }
  }
}
