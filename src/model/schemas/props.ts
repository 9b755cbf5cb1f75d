import * as z from 'zod';
import { text } from './parts.ts';

const name = text.optional();
const flag = z.union([z.boolean(), z.stringbool()]).default(false);

const inFigure = { figure: name, facet: name, series: name };
const onePoint = { ...inFigure, of: name, metric: name, at: name, atX: name };
const twoPoints = { ...onePoint, to: name, toSeries: name, toFacet: name, toAt: name };
const inField = { across: z.enum(['points', 'series']).optional(), overall: flag };

const CLAIM_KINDS = [
  'higher',
  'lower',
  'better',
  'worse',
  'similar',
  'best',
  'worst',
  'top',
  'highest',
  'lowest',
  'rising',
  'falling',
  'flat',
  'above',
  'below',
] as const;

const claim = {
  ...twoPoints,
  ...inField,
  is: z.enum(CLAIM_KINDS).describe(`Say what is claimed, with is="…": ${CLAIM_KINDS.join(', ')}.`),
  by: name,
  about: name,
  atMost: name,
  within: name,
  value: name,
  id: name,
  tentative: flag,
  withinNoise: flag,
  words: z.enum(['checked', 'unchecked']).optional(),
};

const decision = {
  question: text.describe('Add question="…": what had to be decided.'),
  answer: text.describe('Add answer="…": what was decided.'),
  status: name,
  id: name,
};

/** What components make their props from. The sets of props are those that the analysis reads. */
export const propTypes = { name, flag, oneOf: z.enum, inFigure, onePoint, twoPoints, inField, claim, decision };

export type PropTypes = typeof propTypes;
export type ClaimProps = z.output<z.ZodObject<typeof claim>>;
export type DecisionProps = z.output<z.ZodObject<typeof decision>>;
export type ClaimKind = (typeof CLAIM_KINDS)[number];
/** The props that point into a figure. */
export type Reference = z.output<z.ZodObject<typeof twoPoints>> &
  Partial<Pick<ClaimProps, 'across' | 'overall' | 'is'>>;
