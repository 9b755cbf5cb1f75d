import type { Kind } from '../kind.ts';
import { variedSeries } from '../shared/plain.ts';
import { thingOf } from '../shared/series-chart.ts';
import { latencyCharts } from './charts.ts';
import { latencyReport, latencySheet } from './exports.ts';
import { type Latency, type SegmentPoint, withoutParts, withRole } from './frame.ts';
import { latencyGlance } from './glance.ts';
import { type LatencyKeys, latencyMistakes, latencyRoles, latencySchema } from './keys.ts';
import { measureLatency } from './measure.ts';
import { latencyNotes } from './notes.ts';
import { readLatency, underOtherRules } from './read.ts';
import { latencyTables } from './tables.ts';

export const latency = {
  schema: latencySchema,
  takes: ['x', 'series', 'order', 'baseline', 'baselineSeries', 'scale'],
  restsOn: 'requests',
  limit: { most: 20_000, things: 'points' },
  mistakes: latencyMistakes,
  roles: latencyRoles,
  measure: measureLatency,
  title: () => 'Latency by segment',
  // Segments are parts of one whole, so only modes are set against each other.
  compares: (of, to) => of.series !== to.series && of.segment?.role !== 'unaccounted',
  read: readLatency,
  conventions: underOtherRules,
  // The last colours are the most alike, so they go to what is never set side by side as a pair.
  coloured: (figure) => [
    ...withRole(figure, 'segment').map(({ x }) => x),
    ...(figure.series.length > 1 ? figure.series.map((one) => thingOf(figure, one)) : []),
    ...withRole(figure, 'unaccounted', 'total').map(({ x }) => x),
  ],
  varied: variedSeries,
  charts: latencyCharts,
  tables: latencyTables,
  glance: latencyGlance,
  takeaway: (figure) => latencyGlance(figure)[0] ?? '',
  notes: latencyNotes,
  download: latencySheet,
  report: latencyReport,
  withoutParts,
} satisfies Kind<LatencyKeys, SegmentPoint, Latency>;
