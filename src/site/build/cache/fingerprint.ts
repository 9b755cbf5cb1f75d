import { randomUUID } from 'node:crypto';
import { digestOf, shortened } from './digest.ts';

/** Something smaller that decides all of an object's content; undefined where the object has to be read itself. */
export type StandIn = (value: object) => unknown;

const LONGEST = 200;
/** Deeper than this is taken for a cycle. */
const DEEPEST = 200;

/** Stands for what cannot be looked into. No two builds give it the same name. */
export const OPAQUE: object = new (class Opaque {})();

/**
 * A function that names a value after everything that can be reached from it. What it cannot see through, such as a
 * cycle or an instance of a class, gets a name that no other build gives it. A function is taken to work only on the
 * data that stands beside it.
 */
export function fingerprinter(standIn: StandIn): (value: unknown) => string {
  const unknown = `?${randomUUID()}`;
  const known = new Map<object, string>();
  let depth = 0;

  function listed(values: Iterable<unknown>): string {
    let text = '';
    for (const value of values) text += `${fingerprint(value)},`;
    return text;
  }

  function contentOf(value: object): string {
    const other = standIn(value);
    if (other !== undefined) return `<${fingerprint(other)}>`;
    if (Array.isArray(value)) return `[${listed(value)}]`;
    if (value instanceof Map) return `M[${listed(value.keys())}][${listed(value.values())}]`;
    if (value instanceof Set) return `S[${listed(value)}]`;
    if (ArrayBuffer.isView(value))
      return value.constructor.name + digestOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return unknown;
    let text = '{';
    for (const key in value) text += `${key.length}"${key}${fingerprint((value as Record<string, unknown>)[key])},`;
    return `${text}}`;
  }

  function fingerprint(value: unknown): string {
    if (typeof value === 'string') return `${value.length}"${value}`;
    if (typeof value === 'function') return 'f';
    if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
    const name = known.get(value);
    if (name !== undefined) return name;
    if (depth >= DEEPEST) return unknown;
    depth++;
    const content = contentOf(value);
    depth--;
    // Small objects are many, and quickly read again.
    if (content.length <= LONGEST) return content;
    const digest = shortened(content);
    known.set(value, digest);
    return digest;
  }

  return fingerprint;
}
