import { uniqueBy } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { type Diagnostic, type Place, warning } from '../../base/diagnostics.ts';
import { countOf, quote } from '../../base/text.ts';
import { placeOf } from '../../model/source.ts';
import { type Caveat, caveatOf, caveatText } from '../data/caveat.ts';
import { duplicatesIn } from '../data/duplicates.ts';
import type { Figure, Point } from '../figure.ts';
import { everyPoint } from './points.ts';

/** The caveats that point to a mistake in the data, and the row to look at. A failure is a result, and needs no warning. */
const MISTAKES: {
  kind: Caveat['kind'];
  warn(place: Place, message: string): Diagnostic;
  isAt(point: Point, row: number): boolean;
}[] = [
  {
    kind: 'not-positive',
    warn: (place, message) =>
      warning(
        'time-not-positive',
        place,
        message,
        'If it stands for a failure, write [failed] or name a "failed" column. If it is a difference or a true zero, declare "better: neither".',
      ),
    isAt: ({ view, metric }, row) => (view.values(metric)?.[row] as number) <= 0,
  },
  {
    kind: 'duplicated',
    warn: (place, message) =>
      warning(
        'duplicate-rows',
        place,
        message,
        'Remove the copies, which make the rounds look steadier than they are. If they were measured, number them in a column "round".',
      ),
    isAt: ({ view }, row) => duplicatesIn(view.run.table).has(row),
  },
  {
    kind: 'other-unit',
    warn: (place, message) =>
      warning(
        'mixed-units',
        place,
        message,
        'Units that do not convert are never compared. Choose one kind with "where".',
      ),
    isAt: ({ view, metric }, row) => Number.isNaN(view.values(metric)?.[row]),
  },
];

function ambiguousNames({ layout, xMetric, spec, dataset }: Figure): Diagnostic[] {
  const metrics = [...layout.series.flatMap((one) => one.metrics), ...(xMetric ? [xMetric] : [])];
  return uniqueBy(metrics, ({ name }) => name).flatMap(({ name, doubtedDirection }) => {
    if (!doubtedDirection) return [];
    const time = readColumnName(name).timeOrRate;
    const message = time
      ? `${quote(name)} could be a time in ${time}, or so many per ${time}, so it has no direction.`
      : `More ${quote(name)} could be better or worse, so it has no direction.`;
    const declaration = time
      ? `{ unit: ${time} } } or { ${name}: { ${time === 's' ? 'unit: /s' : 'better: higher'} }`
      : '{ better: lower }';
    const fix = `In ${dataset.source.file}, declare columns: { ${name}: ${declaration} }${time ? '' : ', or higher, or neither'}.`;
    return warning('ambiguous-name', placeOf(spec.source, 'y'), message, fix);
  });
}

/** Warns of what is wrong with the measurements that a figure draws, once for each kind of fault. */
export function flawWarnings(figure: Figure): Diagnostic[] {
  const flawed = figure.series.flatMap(everyPoint).filter(({ sample }) => sample.caveats.length > 0);
  const mistakes = MISTAKES.flatMap(({ kind, warn, isAt }) => {
    const [point, ...others] = flawed.filter(({ sample }) => caveatOf(sample, kind));
    if (!point) return [];
    const place = point.view.placeOf(point.rows.find((row) => isAt(point, row)) ?? point.rows[0]);
    const more = others.length > 0 ? ` The same goes for ${countOf(others.length, 'more point')}.` : '';
    const text = caveatText(caveatOf(point.sample, kind) as Caveat);
    return warn(place, `${quote(point.metric.name)} of ${quote(point.title)}: ${text}.${more}`);
  });
  return [...mistakes, ...ambiguousNames(figure)];
}
