/** A result that an error-free evaluation is sure to have. Printing nothing in its place would hide a fault. */
export function expected<T>(value: T | null | undefined, what: string): T {
  if (value === null || value === undefined) throw new Error(`A page was planned without ${what}.`);
  return value;
}
