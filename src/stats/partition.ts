import { cumsum } from 'd3-array';
import { at } from './at.ts';

/**
 * The cuts that minimise the squared error about each part's mean plus `penalty` for each cut, with no part
 * under `shortest` values. This is optimal partitioning: exact, and quadratic in the length.
 */
export function bestCuts(values: Float64Array, penalty: number, shortest: number): number[] {
  // The sum of the squared values is the same for every partition, so a part costs just −sum²/length.
  const sums = cumsum([0, ...values]);
  const costs = new Float64Array(values.length + 1).fill(Number.POSITIVE_INFINITY);
  const lastCuts = new Uint32Array(values.length + 1);
  costs[0] = 0;
  for (let end = shortest; end <= values.length; end++) {
    const total = at(sums, end);
    let best = Number.POSITIVE_INFINITY;
    for (let start = 0; start <= end - shortest; start++) {
      const sum = total - (sums[start] ?? 0);
      const cost = (costs[start] ?? 0) - (sum * sum) / (end - start);
      if (cost < best) {
        best = cost;
        lastCuts[end] = start;
      }
    }
    costs[end] = best + penalty;
  }
  const cuts: number[] = [];
  for (let cut = at(lastCuts, values.length); cut > 0; cut = at(lastCuts, cut)) cuts.push(cut);
  return cuts.reverse();
}
