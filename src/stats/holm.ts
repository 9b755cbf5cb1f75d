/** Holm's step-down adjustment for many tests, in the order given. */
export function holm(ps: ArrayLike<number>): number[] {
  const ascending = Array.from(ps, (p, index) => ({ p, index })).sort((a, b) => a.p - b.p);
  const adjusted = new Array<number>(ps.length).fill(1);
  let highest = 0;
  ascending.forEach(({ p, index }, rank) => {
    highest = Math.max(highest, (ps.length - rank) * p);
    adjusted[index] = Math.min(1, highest);
  });
  return adjusted;
}
