import { significant } from '../base/format.ts';
import { countOf } from '../base/text.ts';
import type { Datum } from './chart.ts';
import { isOffScale, OFF_SCALE } from './scale.ts';

/** What Explore says about a point. */
export interface Tip {
  title: string;
  /** The value first. */
  lines: string[];
  datum: Datum | null;
}

export function tipOf(datum: Datum, series: string | null | undefined, scale: string): Tip {
  const rounds = datum.rounds.map((round) => significant(round, 6)).join(', ');
  const value = datum.value === null ? datum.text : (datum.exact ?? datum.text);
  const lines = [
    datum.note === null ? value : `${value} (${datum.note})`,
    isOffScale(datum.value, scale) && OFF_SCALE,
    datum.aside,
    datum.beaten && 'beaten by another point of its series',
    datum.spread && datum.spread.low !== datum.spread.high && `${datum.spread.name ?? 'range'} ${datum.spread.text}`,
    datum.range !== undefined && `range ${datum.range}`,
    Boolean(datum.n) && countOf(datum.n ?? 0, 'round') + (datum.rounds.length > 1 ? `: ${rounds}` : ''),
  ];
  const title = series ? `${series}, ${datum.label}` : datum.label;
  return { title, lines: lines.filter((line) => typeof line === 'string'), datum };
}
