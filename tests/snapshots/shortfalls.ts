const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The promised entries must all be there, in their order. Others may stand between them. */
function listShortfalls(promised: unknown[], actual: unknown[], path: string): string[] {
  let next = 0;
  return promised.flatMap((entry, index) => {
    const found = actual.findIndex((other, at) => at >= next && shortfalls(entry, other).length === 0);
    const at = found < 0 ? next : found;
    next = at + 1;
    return shortfalls(entry, actual[at], `${path}[${index}]`);
  });
}

/** Where `actual` lacks or changes a part of `promised`. Numbers agree to nine digits. */
export function shortfalls(promised: unknown, actual: unknown, path = ''): string[] {
  if (Array.isArray(promised) && Array.isArray(actual)) return listShortfalls(promised, actual, path);
  if (isObject(promised) && !Array.isArray(promised) && isObject(actual)) {
    return Object.entries(promised).flatMap(([key, value]) => shortfalls(value, actual[key], `${path}.${key}`));
  }
  const isKept =
    typeof promised === 'number' && typeof actual === 'number'
      ? Math.abs(promised - actual) <= 1e-9 * Math.abs(promised)
      : promised === actual;
  return isKept ? [] : [`${path} was ${JSON.stringify(promised)}, and is ${JSON.stringify(actual)}`];
}
