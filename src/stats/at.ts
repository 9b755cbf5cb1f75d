/** The value at an index. Out of range it is NaN, which spoils any result made from it rather than passing for zero. */
export function at(values: ArrayLike<number>, index: number): number {
  return values[index] ?? Number.NaN;
}
