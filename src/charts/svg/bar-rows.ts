import type { BarChart, Mark } from '../chart.ts';
import { isOffScale, OFF_SCALE } from '../scale.ts';
import type { Span } from './text.ts';

export interface Row {
  /** The category, on the first row of a group of series. */
  heading: string | null;
  label: string;
  tone: number;
  mark: Mark | null;
}

/** One row a bar. Several series make a group for each category, and each bar is labelled with its series. */
export function rowsOf({ categories, series }: BarChart): Row[] {
  const lookups = series.map((one) => new Map(one.marks.map((mark) => [mark.label, mark])));
  return categories.flatMap((category): Row[] => {
    const rows = series.flatMap(({ name, tone }, index) => {
      const mark = lookups[index]?.get(category);
      if (!mark) return [];
      const label = series.length > 1 ? (name ?? '') : category;
      return [{ heading: null, label, tone: mark.tone ?? tone, mark }];
    });
    const [first = { label: series.length > 1 ? '' : category, tone: 0, mark: null }, ...others] = rows;
    return [{ ...first, heading: series.length > 1 ? category : null }, ...others];
  });
}

/** What is printed for a bar: its value, the caveats on it, and its range. */
export function readingOf(mark: Mark | null, chart: BarChart, withRange: boolean): Span[] {
  if (!mark) return [{ text: 'not measured', style: 'quiet' }];
  return [
    { text: mark.text, style: mark.value === null ? 'quiet' : 'strong' },
    { text: mark.note ?? '', style: 'caveat' },
    { text: isOffScale(mark.value, chart.value.scale) ? OFF_SCALE : '', style: 'quiet' },
    {
      text:
        withRange && mark.spread && mark.spread.low !== mark.spread.high ? (mark.spread.brief ?? mark.spread.text) : '',
      style: 'quiet',
    },
  ];
}
