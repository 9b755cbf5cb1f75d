/** P(|Z| ≥ |z|) for a standard normal Z. It keeps its relative accuracy far into the tail, and is never zero. */
export function twoSidedNormalP(z: number): number {
  const x = Math.abs(z);
  const density = Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);
  if (x < 2.5) {
    // Φ(x) − 1/2 = φ(x) (x + x³/3 + x⁵/(3·5) + …)
    let series = 0;
    for (let term = x, odd = 3; series + term !== series; term *= (x * x) / odd, odd += 2) series += term;
    return 1 - 2 * density * series;
  }
  // Further out that subtraction would cancel: 1 − Φ(x) = φ(x) / (x + 1/(x + 2/(x + …)))
  let fraction = x;
  for (let depth = 80; depth > 0; depth--) fraction = x + depth / fraction;
  return Math.max(Number.MIN_VALUE, (2 * density) / fraction);
}

/** The z that a standard normal value exceeds with this probability, which is at most a half. */
export function normalDeviateFor(probability: number): number {
  let [low, high] = [0, 40];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (twoSidedNormalP(middle) > 2 * probability) low = middle;
    else high = middle;
  }
  return low;
}
