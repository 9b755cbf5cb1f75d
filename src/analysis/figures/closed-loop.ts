import { unique } from '../../base/collections.ts';
import { converter } from '../../base/units.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import { isLossy } from '../data/loss.ts';
import type { Figure, Point } from '../figure.ts';

/** A generator spends a little time between a reply and the next request, so it never quite fills its window. */
const TOLERANCE = 0.1;

/** Little's law: throughput × mean latency is the number of requests in flight. At the window, the generator set it. */
export function closedLoopOf(data: DatasetView, points: Point[]): Figure['closedLoop'] {
  const columns = data.dataset.spec.closedLoop;
  if (!columns) return null;
  const windows: number[] = [];
  const closed = points.filter((point) => {
    const read = (name: string, unit?: string): number => {
      const metric = data.metric(name);
      const value = point.view.sample(metric, point.rows).value ?? Number.NaN;
      return unit ? (converter(metric.unit ?? '', unit)?.(value) ?? Number.NaN) : value;
    };
    const window = Number(columns.window) || read(columns.window);
    const inFlight = read(columns.throughput, '/s') * read(columns.latency, 's');
    const isClosed = !isLossy(point) && Math.abs(inFlight / window - 1) <= TOLERANCE;
    if (isClosed) windows.push(window);
    return isClosed;
  });
  return closed.length > 0 ? { points: closed, windows: unique(windows) } : null;
}
