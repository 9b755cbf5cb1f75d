import { cellText, styleOf } from '../../analysis/display.ts';
import type { Figure } from '../../analysis/figure.ts';
import type { Again } from '../../analysis/rerun/conclusions.ts';
import { withUnit } from '../../base/format.ts';
import { pointNote } from '../caveats.ts';
import { numberColumn, textColumn } from '../table.ts';
import type { MoodTable } from './section.ts';

/** A figure's values as published and in another run. */
export function valuesTable({ published, now }: Again<Figure>): MoodTable {
  const style = styleOf(published.metric, [...published.points, ...now.points]);
  const others = new Map(now.points.map((point) => [point.title, point]));
  const rows = published.points.flatMap((point) => {
    const other = others.get(point.title);
    if (!other || point.role === 'aside') return [];
    const values = [point, other].map((one) => {
      const note = pointNote(one);
      return withUnit(cellText(style, one), one.sample.value === null ? null : style.unit) + (note ? ` (${note})` : '');
    });
    return { cells: [published.kind.read(published, point, { place: published.spec.source }).title, ...values] };
  });
  return {
    columns: [textColumn(published.metric.label), numberColumn('Published'), numberColumn('Yours')],
    rows,
    moods: [],
  };
}
