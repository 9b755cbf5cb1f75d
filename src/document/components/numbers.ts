import { Badge } from './badge.ts';
import { Change, Fit, Overall, Rank, Ratio, Speedup, Trend, Value } from './quotes.ts';

/** The components that quote a number. A reader's browser loads these alone, without the parts of a page. */
export const NUMBERS = { Value, Ratio, Change, Speedup, Trend, Fit, Overall, Badge, Rank };
