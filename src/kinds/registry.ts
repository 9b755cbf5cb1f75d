import type { FigureSpec } from '../model/page.ts';
import { bar } from './bar/kind.ts';
import { distribution } from './distribution/kind.ts';
import { history } from './history/kind.ts';
import type { Kind } from './kind.ts';
import { latency } from './latency/kind.ts';
import { line } from './line/kind.ts';
import { matrix } from './matrix/kind.ts';
import { ranking } from './ranking/kind.ts';
import { scatter } from './scatter/kind.ts';

/** Every kind of figure, the default first. */
export const KINDS = { bar, line, scatter, latency, ranking, matrix, distribution, history } satisfies Record<
  string,
  Kind
>;

export type KindName = keyof typeof KINDS;

export const DEFAULT_KIND: KindName = 'bar';

export const kindOf = ({ kind = DEFAULT_KIND }: Pick<FigureSpec, 'kind'>): Kind => KINDS[kind as KindName];
