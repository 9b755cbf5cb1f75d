import * as z from 'zod';
import { type Diagnostic, error, type Place } from '../base/diagnostics.ts';
import { nearest, suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import type { KeyPath } from '../model/source.ts';

type Fields = Record<string | number, unknown>;

/** What is being validated, for the messages: YAML keys, or a component's props. */
export interface Subject {
  noun: 'key' | 'prop';
  /** As in ` on <Claim>`. */
  owner: string;
  placeOf(path: KeyPath): Place;
}

export interface Validated<T> {
  /** What is left once misspelt keys are mended and wrong values dropped; null if that is still not valid. */
  data: T | null;
  dropped: KeyPath[];
}

const QUOTE_IT = 'If the text holds ": " or starts with { or [, put it in quotes.';

// By its spelling "slower" is nearest to "lower", which for a time says the opposite.
const MEANT = new Map([
  ['faster', 'better'],
  ['slower', 'worse'],
  ['fastest', 'best'],
  ['slowest', 'worst'],
  ['smaller', 'lower'],
  ['smallest', 'lowest'],
  ['larger', 'higher'],
  ['largest', 'highest'],
]);

function unwrap(schema: z.core.$ZodType): z.core.$ZodType | null {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return schema.unwrap();
  if (schema instanceof z.ZodPipe) return schema.in instanceof z.ZodTransform ? schema.out : schema.in;
  if (schema instanceof z.ZodUnion) return schema.options.find((option) => option instanceof z.ZodObject) ?? null;
  return null;
}

/** The schema at `path`, and the description nearest to it. */
function schemaAt(
  schema: z.core.$ZodType,
  path: KeyPath,
  hint?: string,
): { schema: z.core.$ZodType; hint: string | undefined } {
  const described = z.globalRegistry.get(schema)?.description ?? hint;
  const inner = unwrap(schema);
  if (inner) return schemaAt(inner, path, described);
  const [step, ...rest] = path;
  let next: z.core.$ZodType | undefined;
  if (schema instanceof z.ZodObject) next = schema.shape[step ?? ''];
  if (schema instanceof z.ZodMap) next = schema.valueType;
  if (schema instanceof z.ZodArray) next = schema.element;
  return next && step !== undefined ? schemaAt(next, rest, described) : { schema, hint: described };
}

const valueAt = (root: unknown, path: KeyPath): unknown =>
  path.reduce<unknown>((value, step) => (value as Fields | null | undefined)?.[step], root);

function describeValue(value: unknown): string {
  if (value === null) return 'empty';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (typeof value === 'object') return 'a mapping';
  return quote(String(value));
}

function wrongValue(root: z.ZodType, path: KeyPath, value: unknown, subject: Subject): Diagnostic {
  const { schema, hint } = schemaAt(root, path);
  const name = `The ${subject.noun} ${quote(path.filter((step) => typeof step === 'string').join('.'))}${subject.owner}`;
  const place = subject.placeOf(path);
  if (value === undefined) return error('missing-key', place, `${name} is missing.`, hint ?? 'Add it.');
  const items: unknown[] = Array.isArray(value) && schema instanceof z.ZodUnion ? value : [];
  const odd = items.findIndex((item) => typeof item === 'object');
  if (odd >= 0 && schema instanceof z.ZodUnion && schema.options.some((option) => option instanceof z.ZodArray)) {
    const fix = items[odd] === null ? 'Fill it in, or remove it.' : QUOTE_IT;
    return error(
      'invalid-value',
      subject.placeOf([...path, odd]),
      `${name} has an item that is ${describeValue(items[odd])}, not text.`,
      fix,
    );
  }
  let fix = hint ?? 'Give it a plain value.';
  if (schema instanceof z.ZodEnum) {
    const typed = typeof value === 'object' ? '' : String(value);
    fix = suggest(MEANT.get(typed) ?? typed, schema.options.map(String), 'values');
  } else if (typeof value === 'object' && value !== null && !Array.isArray(value)) fix += ` ${QUOTE_IT}`;
  return error('invalid-value', place, `${name} cannot be ${describeValue(value)}.`, fix);
}

/**
 * Checks `input` and reports every mistake. It then mends `input` in place and goes on, so that one typo does not
 * hide the problems behind it. `fallback` stands in for required keys that are missing.
 */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: Fields,
  subject: Subject,
  diagnostics: Diagnostic[],
  fallback: Fields = {},
): Validated<z.output<Schema>> {
  const dropped: KeyPath[] = [];
  for (let pass = 0; pass < 4; pass++) {
    const result = schema.safeParse(input);
    if (result.success) return { data: result.data, dropped };
    const misspelt = result.error.issues.filter((issue) => issue.code === 'unrecognized_keys');
    for (const issue of misspelt) {
      const path = issue.path as KeyPath;
      const known = Object.keys((schemaAt(schema, path).schema as z.ZodObject).shape ?? {});
      const fields = valueAt(input, path) as Fields;
      for (const key of issue.keys) {
        const message = `Unknown ${subject.noun} ${quote(key)}${subject.owner}.`;
        const fix = known.length > 0 ? suggest(key, known, `${subject.noun}s`) : 'Remove it.';
        diagnostics.push(error('unknown-key', subject.placeOf([...path, key]), message, fix));
        const meant = nearest(key, known);
        if (meant !== null && !Object.hasOwn(fields, meant)) fields[meant] = fields[key];
        delete fields[key];
      }
    }
    // A misspelt key also shows as a missing one, so look at values only once the keys are right.
    if (misspelt.length > 0) continue;
    const paths = result.error.issues.map((issue) => issue.path as KeyPath);
    for (const path of paths) {
      const isAftermath = dropped.some((gone) => path.every((step, index) => gone[index] === step));
      if (!isAftermath) diagnostics.push(wrongValue(schema, path, valueAt(input, path), subject));
    }
    for (const path of paths) {
      const firstIndex = path.findIndex((step) => typeof step === 'number');
      const keyPath = firstIndex < 0 ? path : path.slice(0, firstIndex);
      const parent = valueAt(input, keyPath.slice(0, -1)) as Fields | undefined;
      if (parent) delete parent[keyPath.at(-1) ?? ''];
      dropped.push(keyPath);
    }
    for (const [key, value] of Object.entries(fallback)) input[key] ??= value;
  }
  return { data: null, dropped };
}
