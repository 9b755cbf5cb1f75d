export interface Minimum {
  at: number;
  cost: number;
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;
const REFINEMENTS = 56;
/** A gain smaller than these is rounding, for costs that are sums of squares of numbers up to 1. */
const RELATIVE_ROUNDING = 1e-12;
const ABSOLUTE_ROUNDING = 1e-20;

/**
 * The least cost over zero and the range from `least` to `most`, which may span many decades: a scan by
 * half decades, then a golden-section search around the best. It needs no starting point and cannot diverge.
 * Zero, and after it a point of the scan such as 1, is returned exactly unless another is really better.
 */
export function minimiseFromZero(cost: (value: number) => number, least: number, most: number): Minimum {
  const tryPower = (power: number): Minimum => ({ at: 10 ** power, cost: cost(10 ** power) });
  let bestPower = Math.floor(Math.log10(least));
  let scanned = tryPower(bestPower);
  for (let power = bestPower + 0.5; power <= Math.log10(most); power += 0.5) {
    const tried = tryPower(power);
    if (tried.cost < scanned.cost) [bestPower, scanned] = [power, tried];
  }
  const refined = goldenSection(tryPower, bestPower - 0.5, Math.min(Math.log10(most), bestPower + 0.5));
  return firstUnlessBeaten({ at: 0, cost: cost(0) }, firstUnlessBeaten(scanned, refined));
}

/** The cost is the lesser either way, so that a search wrapped around this one sees no jump in it. */
function firstUnlessBeaten(first: Minimum, second: Minimum): Minimum {
  const beaten = second.cost < first.cost * (1 - RELATIVE_ROUNDING) - ABSOLUTE_ROUNDING;
  return { at: beaten ? second.at : first.at, cost: Math.min(first.cost, second.cost) };
}

function goldenSection(evaluate: (position: number) => Minimum, from: number, to: number): Minimum {
  let [low, high] = [from, to];
  let left = evaluate(high - GOLDEN * (high - low));
  let right = evaluate(low + GOLDEN * (high - low));
  for (let i = 0; i < REFINEMENTS; i++) {
    if (left.cost <= right.cost) {
      high = low + GOLDEN * (high - low);
      right = left;
      left = evaluate(high - GOLDEN * (high - low));
    } else {
      low = high - GOLDEN * (high - low);
      left = right;
      right = evaluate(low + GOLDEN * (high - low));
    }
  }
  return left.cost <= right.cost ? left : right;
}
