import { unitOf } from '../../../base/units.ts';

/** The power of each base unit: bytes a second are `B` to the 1 and `s` to the -1. Empty for a plain number. */
export type Dimension = ReadonlyMap<string, number>;

export const PLAIN: Dimension = new Map();

const BASES = new Map<string, [powers: Record<string, number>, sizeOfBase: number]>([
  ['time', [{ s: 1 }, 1e9]],
  ['bytes', [{ B: 1 }, 1]],
  ['rate', [{ s: -1 }, 1]],
  ['bandwidth', [{ B: 1, s: -1 }, 8]],
]);

/** A unit in base units: a value times `size`, over `sizeOfBase`. A unit that converts to no other is its own base. */
export function inBaseUnits(unit: string | null): { dimension: Dimension; size: number; sizeOfBase: number } {
  if (unit === null) return { dimension: PLAIN, size: 1, sizeOfBase: 1 };
  const { dimension, size, symbol } = unitOf(unit);
  const [powers, sizeOfBase] = BASES.get(dimension) ?? [{ [symbol]: 1 }, size];
  return { dimension: new Map(Object.entries(powers)), size, sizeOfBase };
}

/** The dimension of `a` times `b` to the `power`. */
export function product(a: Dimension, b: Dimension, power: number): Dimension {
  const powers = new Map(a);
  for (const [base, own] of b) powers.set(base, (powers.get(base) ?? 0) + own * power);
  return new Map([...powers].filter(([, total]) => Math.abs(total) > 1e-9));
}

export const isSameDimension = (a: Dimension, b: Dimension): boolean => product(a, b, -1).size === 0;

/** The base unit of a dimension; null for a plain number, and where no unit has a name. */
export function unitNamed(dimension: Dimension): string | null {
  const candidates = ['/s', 'B/s', ...dimension.keys()];
  return candidates.find((unit) => isSameDimension(inBaseUnits(unit).dimension, dimension)) ?? null;
}

/** `is in s`, `has no unit`, `is in B·s^2`. */
export function describeDimension(dimension: Dimension): string {
  if (dimension.size === 0) return 'has no unit';
  const powers = [...dimension].map(([base, power]) => (power === 1 ? base : `${base}^${power}`));
  return `is in ${unitNamed(dimension) ?? powers.join('·')}`;
}
