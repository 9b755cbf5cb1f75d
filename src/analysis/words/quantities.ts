import { unitOf } from '../../base/units.ts';
import type { Metric } from '../figure.ts';

/** What a word can be about. `own` is whatever was measured, and `other` is something else for certain. */
export type Quantity =
  | 'time'
  | 'latency'
  | 'speed'
  | 'rate'
  | 'memory'
  | 'size'
  | 'bytes'
  | 'cost'
  | 'efficiency'
  | 'errors'
  | 'reliability'
  | 'accuracy'
  | 'own'
  | 'other';

export type Sign = 1 | -1;

/** For a metric of each quantity: the quantities that rise with it, and those that fall. */
const RELATED: Partial<Record<Quantity, [rising: Quantity[], falling: Quantity[]]>> = {
  time: [
    ['time', 'latency', 'cost'],
    ['speed', 'rate', 'efficiency'],
  ],
  // A server can have both more latency and more throughput.
  latency: [['time', 'latency', 'cost'], ['speed']],
  rate: [
    ['rate', 'speed', 'efficiency'],
    ['time', 'cost'],
  ],
  memory: [['memory', 'bytes', 'cost'], ['efficiency']],
  size: [['size', 'bytes', 'cost'], ['efficiency']],
  bytes: [['memory', 'size', 'bytes', 'cost'], ['efficiency']],
  cost: [['cost'], ['efficiency']],
  errors: [['errors'], ['reliability']],
  accuracy: [['accuracy'], ['errors']],
};

/** What a metric measures, from its unit and from the quantities that its label names. */
export function quantityOfMetric({ unit, better }: Metric, named: Quantity[]): Quantity {
  const dimension = unitOf(unit ?? '').dimension;
  const among = (...some: Quantity[]): Quantity | undefined => some.find((quantity) => named.includes(quantity));
  // More uptime is no slower, and more errors a second are no faster.
  if (dimension === 'time') return better === 'higher' ? 'own' : (among('latency') ?? 'time');
  if (dimension === 'bytes') return among('memory', 'size') ?? 'bytes';
  if (named.includes('errors')) return better === 'higher' ? 'own' : 'errors';
  if (dimension.startsWith('rate') || dimension === 'bandwidth') return better === 'lower' ? 'own' : 'rate';
  if (dimension === 'percent') return among('accuracy') ?? 'own';
  if (better !== 'lower' && among('rate', 'speed')) return 'rate';
  return (better === 'higher' ? among('accuracy') : among('latency', 'time', 'memory', 'size', 'cost')) ?? 'own';
}

/** Whether more of `spoken` is more (1) or less (-1) of what was `measured`; null if it is another matter. */
export function orientation(spoken: Quantity, measured: Quantity): Sign | null {
  const [rising, falling] = RELATED[measured] ?? [];
  if (spoken === 'own' || rising?.includes(spoken)) return 1;
  return falling?.includes(spoken) ? -1 : null;
}
