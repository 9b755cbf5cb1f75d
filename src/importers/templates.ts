import { memoized } from '../base/collections.ts';
import { inBaseUnit, NUMBER, secondsIn, TIME } from './quantities.ts';
import type { Values } from './results.ts';

/**
 * A line of a tool's report, as in `Time per request: {latency_avg_s:ms} [ms] *`. Each pair of braces is a number, with
 * its column and its unit if it has them; the unit `time` means that the line spells it. A star is any text.
 */
export interface Template {
  /** The text before the first number, by which the line is found. */
  label: string;
  /** The line's numbers in base units, or null if it has another shape. */
  read(line: string): Values | null;
}

const FIELD = /\{(\w*)(?::([^}]+))?\}/g;
const UNKNOWN = String.raw`[-+]?(?:nan|NaN|inf|Inf)(?:\(ind\))?|---|N/A`;

const literal = (text: string): string =>
  text
    .replace(/[.+?^$()|[\]\\]/g, '\\$&')
    .replaceAll(' *', '(?: .*)?')
    .replace(/(?<!\.)\*/g, '.*')
    // A wide number may push the space out.
    .replaceAll(': ', ': ?');

export const templateOf = memoized((text): Template => {
  const fields = [...text.matchAll(FIELD)].map(([, column = '', unit = '']) => ({ column, unit }));
  const parts = text.replace(FIELD, '\n').split('\n');
  const captures = fields.map(({ unit }) =>
    unit === 'time' ? `(${TIME}|(?:${UNKNOWN})[a-z]{0,2})` : `(${NUMBER}|${UNKNOWN})`,
  );
  const shape = new RegExp(`^${parts.map((part, at) => literal(part) + (captures[at] ?? '')).join('')}$`);
  return {
    label: parts[0]?.trim() ?? '',
    read(line) {
      const found = shape.exec(line);
      if (!found) return null;
      const values: Values = new Map();
      for (const [at, { column, unit }] of fields.entries()) {
        const typed = found[at + 1] ?? '';
        const value = unit === 'time' ? secondsIn(typed) : /\d/.test(typed) ? inBaseUnit(Number(typed), unit) : null;
        if (column) values.set(column, value);
      }
      return values;
    },
  };
});
