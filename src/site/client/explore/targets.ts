import { least } from 'd3-array';
import type { Tip } from '../../../charts/canvas/parts.ts';
import type { CanvasChart } from '../../../charts/chart.ts';
import { tipsOf } from '../../../charts/chartjs.ts';
import type { Drawn } from './canvas.ts';

/** A datum that can be pointed at, and where it is on the canvas. */
export interface Target {
  x: number;
  y: number;
  /** How far it reaches to either side of `x`, where it is a part of a stack. */
  reach: number;
  tip: Tip;
}

/** A chart's targets in the rows that the arrow keys walk: a line, a stacked bar, or all bars from the top. */
export function targetsOf(chart: CanvasChart, drawn: Drawn): Target[][] {
  const tipAt = tipsOf(chart);
  const rows = drawn.data.datasets.map((_, dataset) =>
    drawn.getDatasetMeta(dataset).data.flatMap((element, index): Target[] => {
      const tip = tipAt(dataset, index);
      if (!tip) return [];
      const { base } = element.getProps(['base']);
      const reach = chart.kind === 'stack' ? (element.x - Number(base)) / 2 : 0;
      const x = tip.datum?.value === null ? drawn.chartArea.left : element.x - reach;
      return [{ x, y: element.y, reach: Math.abs(reach), tip }];
    }),
  );
  if (chart.kind === 'bar') return [rows.flat().sort((a, b) => a.y - b.y)];
  if (chart.kind === 'stack') return chart.bars.map((_, bar) => rows.flatMap((row) => row[bar] ?? []));
  return rows.filter((row) => row.length > 0);
}

export function nearestTarget(chart: CanvasChart, rows: Target[][], x: number, y: number): Target | undefined {
  // Anywhere in a bar's row means that bar.
  const across = chart.kind === 'bar' || chart.kind === 'stack' ? 0.001 : 1;
  return least(rows.flat(), (target) =>
    Math.hypot(Math.max(Math.abs(target.x - x) - target.reach, 0) * across, target.y - y),
  );
}

const STEPS = new Map([
  ['ArrowLeft', -1],
  ['ArrowUp', -1],
  ['ArrowRight', 1],
  ['ArrowDown', 1],
  ['Home', Number.NEGATIVE_INFINITY],
  ['End', Number.POSITIVE_INFINITY],
]);

const clamped = <Item>(items: Item[], index: number): Item | undefined =>
  items[Math.min(Math.max(index, 0), items.length - 1)];

/** Where a key leads from a target; undefined if it is no key for moving. */
export function targetAfter(rows: Target[][], from: Target | undefined, key: string): Target | undefined {
  const step = STEPS.get(key);
  if (step === undefined) return undefined;
  const row = rows.find((targets) => from && targets.includes(from));
  if (!from || !row) return rows[0]?.at(key === 'End' ? -1 : 0);
  if (rows.length === 1 || (key !== 'ArrowUp' && key !== 'ArrowDown')) return clamped(row, row.indexOf(from) + step);
  const next = clamped(rows, rows.indexOf(row) + step) ?? [];
  return next.find(({ tip }) => tip.title === from.tip.title) ?? least(next, ({ x }) => Math.abs(x - from.x));
}
