import { cumsum } from 'd3-array';
import { at } from './at.ts';
import { boundedMemo } from './memo.ts';

// An entry is at most 20 kB.
const remembered = boundedMemo<string, Float64Array>(256);

/**
 * The share of all ways to pick `size` of the pooled values whose U is at least `distance` from its centre.
 * `ties` holds the sizes of the groups of equal values, in ascending order of value.
 */
export function exactRankSumP(size: number, ties: readonly number[], distance: number): number {
  const tails = remembered(`${size}:${ties.join()}`, () => tailShares(size, doubledMidranks(ties)));
  return at(tails, 2 * distance);
}

/** Doubling keeps the half ranks of ties whole, so that a sum of ranks can index an array. */
function doubledMidranks(ties: readonly number[]): number[] {
  const ranks: number[] = [];
  for (const tied of ties) ranks.push(...new Array<number>(tied).fill(2 * ranks.length + tied + 1));
  return ranks;
}

/** For each doubled distance from the centre, the share of picks at least that far out. */
function tailShares(size: number, ranks: readonly number[]): Float64Array {
  const { least, ways } = waysBySum(size, ranks);
  const centre = size * (ranks.length + 1);
  const tails = new Float64Array(size * (ranks.length - size) + 1);
  ways.forEach((count, offset) => {
    const distance = Math.abs(least + offset - centre);
    tails[distance] = at(tails, distance) + count;
  });
  // Summed from the far end, so that tiny shares keep their digits.
  const atLeast = cumsum(tails.reverse()).reverse();
  const total = at(atLeast, 0);
  return atLeast.map((count) => count / total);
}

/** `ways[i]` is the number of picks of `size` ranks that add up to `least + i`. */
function waysBySum(size: number, ranks: readonly number[]): { least: number; ways: Float64Array } {
  const firstSums = cumsum([0, ...ranks]);
  const span = (picked: number, seen: number): number =>
    at(firstSums, seen) - at(firstSums, seen - picked) - at(firstSums, picked) + 1;

  // Row k counts the picks of k among the ranks seen so far, from their least sum upwards, in one flat table.
  const spare = ranks.length - size;
  const rowStarts = cumsum([0, ...Array.from({ length: size + 1 }, (_, picked) => span(picked, picked + spare))]);
  const table = new Float64Array(at(rowStarts, size + 1));
  table[0] = 1;
  ranks.forEach((rank, seen) => {
    // Rows too short to reach `size` with the ranks that are left are skipped.
    for (let picked = Math.min(seen, size - 1); picked >= Math.max(0, seen - spare); picked--) {
      const to = at(rowStarts, picked + 1) + rank - at(ranks, picked);
      addRange(table, at(rowStarts, picked) | 0, to | 0, span(picked, seen) | 0);
    }
  });
  return { least: at(firstSums, size), ways: table.subarray(at(rowStarts, size)) };
}

function addRange(table: Float64Array, from: number, to: number, length: number): void {
  for (let i = 0; i < length; i++) table[to + i] = (table[to + i] ?? 0) + (table[from + i] ?? 0);
}
