import * as z from 'zod';

/** Any scalar, as text: `published: 2026` and a point named `true` are names. */
export const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** One value or a list of them, as a list. */
export const texts = z.union([text, z.array(text).min(1)]).transform((value) => [value].flat());

/** The same, and the list may be empty. */
export const anyTexts = z.union([text, z.array(text)]).transform((value) => [value].flat());

// The YAML reader keeps `99.90` as typed, in case it is a label.
export const numeric = z.union([
  z.number(),
  z
    .string()
    .regex(/^\d+(?:\.\d+)?$/)
    .transform(Number),
]);

/** A whole number within bounds, quoted or not. */
export const whole = (least: number, most: number) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value),
    z.int().min(least).max(most),
  );

const isMapping = (value: unknown): value is object => typeof value === 'object' && !!value && !Array.isArray(value);

/** A mapping whose keys the author names. A Map, since an object would lose a key such as `__proto__`. */
export function named<Value extends z.ZodType>(value: Value) {
  // A figure with nothing after its id takes every key from the defaults.
  const blank = value instanceof z.ZodObject ? {} : null;
  const entriesOf = (input: object) => new Map(Object.entries(input).map(([key, entry]) => [key, entry ?? blank]));
  return z.preprocess((input) => (isMapping(input) ? entriesOf(input) : input), z.map(z.string(), value));
}
