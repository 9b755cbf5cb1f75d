import { groupBy } from '../../base/collections.ts';
import type { Direction } from '../../base/units.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { lostShare } from '../data/loss.ts';
import type { Frame, Point } from '../figure.ts';
import { differingColumns } from '../figures/one-scenario.ts';
import { mapSeries } from '../figures/points.ts';
import { valueTitle } from '../figures/titles.ts';
import { bestOf } from './rank.ts';

function bestScenario(point: Point, data: DatasetView, better: Direction): Point {
  const { view, metric } = point;
  const columns = differingColumns(data, view, point.rows);
  const scenarios = [...groupBy(point.rows, (row) => columns.map(({ codes }) => codes[row]).join()).values()];
  const candidates = scenarios.map((rows) => ({ rows, metric, sample: view.sample(metric, rows) }));
  const best = bestOf(candidates, better);
  if (!best) return point;
  const row = best.rows[0] as number;
  // With one candidate nothing differs, but the reader still needs to see which setting it was.
  const naming = data.parameters(view).flatMap((name) => view.labels(name) ?? []);
  const given = new Set(
    point.identity.filter(({ names }) => names.length === 1).map(({ column }) => view.labels(column)),
  );
  const telling =
    columns.length > 0 ? columns : naming.filter((labels) => !given.has(labels) && labels.names.length > 1);
  const parameters = telling.filter(({ column }) => !data.isKey(column.name));
  const settings = (parameters.length > 0 ? parameters : telling).map((labels) => ({
    column: labels.column.name,
    name: labels.nameAt(row),
  }));
  const title = settings.map(({ column, name }) => valueTitle(data, column, name)).join(', ');
  return {
    ...point,
    ...best,
    scenario: (data.key && view.labels(data.key)?.nameAt(row)) || null,
    loss: lostShare(view, best.rows),
    picked: { settings, title, among: scenarios.length },
  };
}

/** Where several scenarios land on a point, keeps the rounds of the one with the best median. */
export const pickBest = (frame: Frame, data: DatasetView, directionOf: (point: Point) => Direction): Frame =>
  mapSeries(frame, ({ points }) => points.map((point) => bestScenario(point, data, directionOf(point))));
