import type { Axis, Band, BandChart, BarChart, Datum } from '../chart.ts';
import type { Mark } from '../marks/mark.ts';
import { PALETTE } from '../palette.ts';
import { NOT_MEASURED_DATUM } from '../points.ts';
import { levelSpread } from './spread.ts';

/** A bar from zero, or a dot on a log axis, which has no zero to start from. */
function marksOf(datum: Datum, scale: Axis['scale']): Mark[] {
  const { value } = datum;
  if (value === null) return [];
  if (scale === 'log') return [...levelSpread(datum, false), { type: 'dot', points: [[value, 0]] }];
  return [{ type: 'bar', x: [0, value] }, ...levelSpread(datum, true)];
}

/** One band a bar. Several series make a group for each category, and each bar is labelled with its series. */
export function barBands({ categories, series, value, ...rest }: BarChart): BandChart {
  const isGrouped = series.length > 1;
  // Colours that repeat would not tell series apart, and each bar has its name.
  const areColoursOwn = series.length <= PALETTE.light.length;
  const lookups = series.map(({ data }) => new Map(data.map((datum) => [datum.label, datum])));
  const gapAt = (label: string): Band => ({
    label: isGrouped ? '' : label,
    datum: { ...NOT_MEASURED_DATUM, label },
    colour: 0,
    marks: [],
  });
  const bands = categories.flatMap((category) => {
    const own = series.flatMap(({ name, colour, emphasis }, index): Band[] => {
      const datum = lookups[index]?.get(category);
      if (!datum) return [];
      return [
        {
          label: isGrouped ? (name ?? '') : category,
          datum,
          colour: areColoursOwn ? (datum.colour ?? colour) : 0,
          emphasis: datum.emphasis ?? emphasis,
          series: name ?? undefined,
          marks: marksOf(datum, value.scale),
        },
      ];
    });
    const [first = gapAt(category), ...others] = own;
    return [isGrouped ? { heading: category, ...first } : first, ...others];
  });
  const only = isGrouped ? null : series[0]?.name;
  return {
    ...rest,
    kind: 'bands',
    value: only ? { ...value, title: `${value.title}, ${only}` } : value,
    fromZero: true,
    bands,
  };
}
