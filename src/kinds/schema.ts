import * as z from 'zod';
import { listOf } from '../base/text.ts';
import { sharedFigureKeys } from '../model/schemas/figure.ts';
import { studyKeys } from '../model/schemas/front-matter.ts';
import * as parts from '../model/schemas/parts.ts';
import { DEFAULT_KIND, KINDS, type KindName } from './registry.ts';

type Intersection<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type OwnKeys = Intersection<ReturnType<(typeof KINDS)[KindName]['schema']>>;

const NAMES = Object.keys(KINDS) as [KindName, ...KindName[]];
const EVERY_FIGURE = ['kind', 'title', 'data', 'facet', 'scales', 'scenarios', 'where', 'runs'];
const shapes = new Map(NAMES.map((name) => [name, KINDS[name].schema({ ...parts, z })]));

/** The kinds that have a use for a key. */
export const kindsTaking = (key: string): KindName[] =>
  NAMES.filter(
    (name) => [...EVERY_FIGURE, ...KINDS[name].takes].includes(key) || Object.hasOwn(shapes.get(name) ?? {}, key),
  );

const choices = listOf(
  NAMES.map((name) => (name === DEFAULT_KIND ? `${name} (the default)` : name)),
  NAMES.length,
);

/** The keys of every kind, since `defaults` serves figures of several. Each figure is then held to its own kind's. */
const figureSchema = z
  .strictObject({
    kind: z.enum(NAMES).describe(`One of ${choices}.`),
    ...sharedFigureKeys,
    ...(Object.assign({}, ...shapes.values()) as OwnKeys),
  })
  .partial();

export const studySchema = z.strictObject({
  ...studyKeys,
  defaults: figureSchema.default({}).describe('Keys that every figure shares.'),
  figures: parts.named(figureSchema).optional().describe('The figures, by id: { time: { x: level, y: time_ms } }.'),
});

export type FigureKeys = z.output<typeof figureSchema>;
export type StudyFrontMatter = z.output<typeof studySchema>;
