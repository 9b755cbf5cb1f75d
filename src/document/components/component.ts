import type { output, ZodObject, ZodRawShape } from 'zod';
import type { Evaluation, Quote } from '../../analysis/evaluation.ts';
import type { Figure } from '../../analysis/figure.ts';
import { type Diagnostic, error } from '../../base/diagnostics.ts';
import type { Page, Use } from '../../model/page.ts';
import type { PropTypes } from '../../model/schemas/props.ts';
import type { DocumentContext } from '../context.ts';
import type { Content } from '../nodes.ts';

/** What a component is evaluated in. Whatever stands inside it has been evaluated already. */
export interface Scope {
  page: Page;
  evaluation: Evaluation;
  /** The figure that a use names. Throws a Problem if there is none. */
  figureOf(use: Use<{ figure?: string | undefined }>): Figure;
  isBlock(use: Use): boolean;
}

export type PropsOf<Shape extends ZodRawShape> = output<ZodObject<Shape>>;

export interface Component<Shape extends ZodRawShape = ZodRawShape, Result extends object = object> {
  /** The types are handed in, so that a browser can work out a number without loading Zod. */
  props(types: PropTypes): Shape;
  /** Whether it is part of a sentence, wherever its tag stands on its line. */
  layout: 'inline' | 'block';
  /** Whether the author writes between its tags. */
  holdsProse: boolean;
  /** Whether each use has an id on its page, from its `id` prop or by counting. */
  hasAnchor?: boolean;
  /** The props that are shown as text, and so may hold numbers of their own. */
  captions?: string[];
  /** Throws a Problem, or returns null where the problem is reported already. */
  evaluate(use: Use<PropsOf<Shape>>, scope: Scope): Result | null;
  nodes(result: Result, context: DocumentContext): Content;
  /** For a number in a sentence: the same from nothing but its figure. */
  quote?(use: Use<PropsOf<Shape>>, figure: Figure): Quote;
}

/** Infers an entry's props and result, so that its parts are checked against each other. */
export const component = <Shape extends ZodRawShape, Result extends object>(
  entry: Component<Shape, Result>,
): Component<Shape, Result> => entry;

export const misplaced = ({ place, component }: Use, problem: string, fix: string): Diagnostic =>
  error('misplaced-component', place, `<${component}> ${problem}.`, fix);
