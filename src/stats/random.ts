import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';

/** Uniform numbers in [0, 1). An integer seed gives the same sequence on every machine. */
export function seededRandom(seed: number): () => number {
  // Unscrambled, seeds 1, 2, 3… all start with nearly the same number.
  let state = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return randomLcg(((state ^ (state >>> 16)) >>> 0) / 2 ** 32);
}

/** A copy of the items in a uniformly random order. */
export function shuffled<Item>(items: ArrayLike<Item>, random: () => number): Item[] {
  return shuffler(random)(Array.from(items));
}
