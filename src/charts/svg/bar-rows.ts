import type { BarChart, Datum } from '../chart.ts';
import { isOffScale, OFF_SCALE } from '../scale.ts';
import type { Span } from './text.ts';

export interface Row {
  /** The category, on the first row of a group of series. */
  heading: string | null;
  label: string;
  colour: number;
  datum: Datum | null;
}

/** One row a bar. Several series make a group for each category, and each bar is labelled with its series. */
export function rowsOf({ categories, series }: BarChart): Row[] {
  const lookups = series.map((one) => new Map(one.data.map((datum) => [datum.label, datum])));
  return categories.flatMap((category): Row[] => {
    const rows = series.flatMap(({ name, colour }, index) => {
      const datum = lookups[index]?.get(category);
      if (!datum) return [];
      const label = series.length > 1 ? (name ?? '') : category;
      return [{ heading: null, label, colour: datum.colour ?? colour, datum }];
    });
    const [first = { label: series.length > 1 ? '' : category, colour: 0, datum: null }, ...others] = rows;
    return [{ ...first, heading: series.length > 1 ? category : null }, ...others];
  });
}

/** What is printed for a bar: its value, the caveats on it, and its range. */
export function readingOf(datum: Datum | null, chart: BarChart, withRange: boolean): Span[] {
  if (!datum) return [{ text: 'not measured', style: 'quiet' }];
  return [
    { text: datum.text, style: datum.value === null ? 'quiet' : 'strong' },
    { text: datum.note ?? '', style: 'caveat' },
    { text: isOffScale(datum.value, chart.value.scale) ? OFF_SCALE : '', style: 'quiet' },
    {
      text:
        withRange && datum.spread && datum.spread.low !== datum.spread.high
          ? (datum.spread.brief ?? datum.spread.text)
          : '',
      style: 'quiet',
    },
  ];
}
