import { extent } from 'd3-array';
import {
  type ColumnStyle,
  columnStyle,
  converting,
  measuredValues,
  styleOf,
  titleWithUnit,
} from '../../analysis/display.ts';
import type { Metric, Reading } from '../../analysis/figure.ts';
import { handyUnit, significant } from '../../base/format.ts';
import type { Axis } from '../../charts/chart.ts';

/** An axis keeps its table's unit while its largest value lies between these: `2000` ms reads well, `40M` ns does not. */
const HANDY = { linear: [0.1, 1e4], log: [0.1, 1e3] } as const;
/** No one unit suits a log axis whose values are this many times apart. */
const LONG = 1e4;

/** The one unit in which a chart has its axis, its values and their ranges. */
export interface AxisStyle extends ColumnStyle {
  axis: Axis;
}

/** The style of an axis for `values` of a metric. A declared `display` or `decimals` settles the unit. */
export function axisStyle(
  metric: Metric,
  values: readonly number[],
  scale: Axis['scale'] = 'linear',
  table = columnStyle(metric, values),
): AxisStyle {
  const [least = 0, most = 0] = extent(
    values.filter((value) => value !== 0),
    (value) => Math.abs(table.convert(value)),
  );
  const isUnwieldy = most < HANDY[scale][0] || most >= HANDY[scale][1];
  const from = metric.display === null && metric.decimals === null ? table.unit : null;
  const isLong =
    from !== null && scale === 'log' && most / least >= LONG && handyUnit(least, from) !== handyUnit(most, from);
  const unit =
    from !== null && (isLong || isUnwieldy) ? handyUnit(isLong ? Math.sqrt(least * most) : most, from) : table.unit;
  const rescale = converting(table.unit, unit);
  const title = titleWithUnit(metric.label, unit);
  return {
    unit,
    title,
    convert: (value, own) => rescale(table.convert(value, own)),
    // The table's digits, with the point moved.
    text: unit === table.unit ? table.text : (value, own) => significant(rescale(Number(table.text(value, own))), 9),
    axis: isLong && unit !== null ? { title: metric.label, scale, unit } : { title, scale },
  };
}

/** The style of the axis on which some readings are drawn. */
export const axisStyleOf = (
  metric: Metric,
  readings: readonly Pick<Reading, 'metric' | 'sample'>[],
  scale?: Axis['scale'],
): AxisStyle => axisStyle(metric, measuredValues(readings, metric.unit), scale, styleOf(metric, readings));
