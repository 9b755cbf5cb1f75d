import * as z from 'zod';
import { text } from './parts.ts';

const name = text.optional();
const flag = z.union([z.boolean(), z.stringbool()]).default(false);

const inFigure = { figure: name, series: name };
const onePoint = { ...inFigure, of: name, metric: name, at: name };
const twoPoints = { ...onePoint, to: name, toSeries: name, toAt: name };

const CLAIM_KINDS = [
  'higher',
  'lower',
  'better',
  'worse',
  'similar',
  'best',
  'worst',
  'highest',
  'lowest',
  'rising',
  'falling',
  'flat',
  'above',
  'below',
] as const;

/** The built-in components, and the props of each. */
export const propSchemas = {
  Value: z.strictObject({ ...onePoint, exact: flag, unit: flag }),
  Ratio: z.strictObject(twoPoints),
  Change: z.strictObject(twoPoints),
  Speedup: z.strictObject(twoPoints),
  Trend: z.strictObject({ ...inFigure, metric: name, at: name }),
  Fit: z.strictObject({
    ...inFigure,
    show: z
      .enum(['serial-fraction', 'peak', 'peak-value', 'ceiling'])
      .describe('Write show="serial-fraction", "peak", "peak-value" or "ceiling".'),
  }),
  Overall: z.strictObject({ ...inFigure, as: z.enum(['ratio', 'change', 'speedup']).default('ratio') }),
  Figure: z.strictObject({ figure: name }),
  Claim: z.strictObject({
    ...twoPoints,
    is: z.enum(CLAIM_KINDS).describe(`Say what is claimed, with is="…": ${CLAIM_KINDS.join(', ')}.`),
    by: name,
    within: name,
    value: name,
    id: name,
    tentative: flag,
    withinNoise: flag,
  }),
  Decision: z.strictObject({
    question: text.describe('Add question="…": what had to be decided.'),
    answer: text.describe('Add answer="…": what was decided.'),
    status: name,
    id: name,
  }),
  Callout: z.strictObject({ type: z.enum(['note', 'tip', 'warning']).default('note'), title: name }),
  Given: z.strictObject({}),
  Findings: z.strictObject({}),
  Evidence: z.strictObject({}),
  Remeasure: z.strictObject({}),
};

export type ComponentName = keyof typeof propSchemas;
export type Props<Name extends ComponentName> = z.output<(typeof propSchemas)[Name]>;
export type ClaimKind = (typeof CLAIM_KINDS)[number];
/** The props that point into a figure. */
export type Reference = Props<'Ratio'>;
