import type { Figure, Frame } from '../../analysis/figure.ts';
import { mapSeries } from '../../analysis/figures/points.ts';
import { uniqueBy } from '../../base/collections.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { Chosen, Option, Options } from '../choosing.ts';

// For the kinds that set systems, which are their x, on tests, which are their series.

export interface TickedOff {
  /** What a reader has ticked off. It counts for nothing, not even towards a test's best. */
  without?: { systems: readonly string[]; tests: readonly string[] };
}

export function tickedIn(frame: Frame, { without }: TickedOff): Frame {
  if (!without) return frame;
  const [systems, tests] = [new Set(without.systems), new Set<string | null>(without.tests)];
  const rest = {
    categories: frame.categories.filter((x) => !systems.has(x)),
    series: frame.series.filter(({ name }) => !tests.has(name)),
  };
  return mapSeries(rest, ({ points }) => points.filter(({ x }) => !systems.has(x)));
}

export const tickLists = ({ layout }: Figure, systems: Option[]): Options[] => [
  { key: 'systems', title: 'Systems', options: systems },
  {
    key: 'tests',
    title: 'Tests',
    options: uniqueBy(layout.series, ({ name }) => name).map(({ name, label }) => ({
      name: name ?? '',
      label: label ?? '',
    })),
  },
];

/** The keys that leave out what is ticked off, and with it a baseline that is among that. */
export function tickedKeys(chosen: Chosen, { baselines }: Figure): Partial<FigureSpec & TickedOff> {
  const [systems = [], tests = []] = [chosen.get('systems'), chosen.get('tests')];
  const bases = [...new Set(baselines.values())];
  const isGone =
    bases.every(({ x }) => systems.includes(x)) ||
    bases.every(({ series }) => series !== null && tests.includes(series));
  return { without: { systems, tests }, ...(isGone && { baseline: undefined, baselineSeries: undefined }) };
}
