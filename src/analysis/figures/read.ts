import { columnKey, quote } from '../../base/text.ts';
import type { Figure, Metric, Point, Reading } from '../figure.ts';
import type { ReadRequest } from '../kind.ts';
import { invalidUse } from '../refusals.ts';
import { readingOf } from './points.ts';

export function refuseAt({ spec }: Figure, { at, place }: ReadRequest): void {
  if (at === undefined) return;
  const message = `"at" reads a latency figure, and ${quote(spec.id)} is none.`;
  throw invalidUse(place, message, 'Name a column with metric="…" instead.');
}

/** A point's value, or that of another column over the same rounds. */
export function readColumn(figure: Figure, point: Point, { metric: name, place }: ReadRequest): Reading {
  if (name === undefined) return readingOf(point);
  const { data } = figure;
  if (columnKey(name) === 'loss' && !data.published.column(name)) {
    const fix = `Add "loss: { lost: COLUMN, of: COLUMN }" to ${data.dataset.source.file}.`;
    const message = `The dataset ${quote(data.dataset.name)} does not say which columns count lost requests.`;
    throw invalidUse(place, message, fix);
  }
  data.require(name, place, [...figure.runs, data.dataset.published]);
  const metric = metricOf(figure, name);
  return { ...readingOf(point), metric, sample: point.view.sample(metric, point.rows) };
}

/** A column as a metric of a figure, in the unit that the figure's rows have. */
export const metricOf = ({ data, layout }: Pick<Figure, 'data' | 'layout'>, name: string): Metric =>
  data.metricIn(name, layout.series);
