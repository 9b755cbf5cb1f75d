import { least } from 'd3-array';
import type { CanvasChart } from '../../../charts/chart.ts';
import { tipsOf } from '../../../charts/chartjs.ts';
import type { PlotTarget, Viewport } from '../../../charts/svg/drawing.ts';
import type { Tip } from '../../../charts/tips.ts';
import type { Drawn } from './canvas.ts';

/** A datum that can be pointed at, and where it is in its plot's frame. */
export interface Target {
  x: number;
  y: number;
  /** From where to where across the plot the pointer means it: a whole band, or a part of a stack. */
  span?: [from: number, to: number];
  tip(): Tip;
}

/** A canvas' targets in the rows that the arrow keys walk: a line, a stacked bar, or all bars from the top. */
export function canvasTargets(chart: CanvasChart, drawn: Drawn): Target[][] {
  const tipAt = tipsOf(chart);
  const rows = drawn.data.datasets.map((_, dataset) =>
    drawn.getDatasetMeta(dataset).data.flatMap((element, index): Target[] => {
      const tip = tipAt(dataset, index);
      if (!tip) return [];
      const target = { x: tip.datum?.value === null ? drawn.chartArea.left : element.x, y: element.y, tip: () => tip };
      if (chart.kind === 'bar') return [{ ...target, span: [0, drawn.width] }];
      if (chart.kind !== 'stack') return [target];
      const base = Number(element.getProps(['base']).base);
      return [{ ...target, x: (element.x + base) / 2, span: [Math.min(element.x, base), Math.max(element.x, base)] }];
    }),
  );
  if (chart.kind === 'bar') return [rows.flat().sort((a, b) => a.y - b.y)];
  if (chart.kind === 'stack') return chart.bars.map((_, bar) => rows.flatMap((row) => row[bar] ?? []));
  return rows.filter((row) => row.length > 0);
}

/** Collects the rows of points of an SVG as it is drawn, and later finds them in the `frame` that shows it. */
export function svgTargets(): { note: Viewport['targets']; within(frame: Element): Target[][] } {
  const rows: { isBands: boolean; row: () => PlotTarget[] }[] = [];
  return {
    note: (of, row) => `<line data-row="${rows.push({ isBands: of === 'bands', row }) - 1}" x2="100%"/>`,
    within(frame) {
      const origin = frame.getBoundingClientRect();
      const found = [...frame.querySelectorAll<SVGElement>('[data-row]')].map((edge) => {
        const { left, top, width } = edge.getBoundingClientRect();
        const { isBands, row } = rows[Number(edge.dataset.row)] ?? {};
        const whole = (edge.ownerSVGElement ?? edge).getBoundingClientRect();
        const span: Target['span'] = isBands ? [whole.left - origin.left, whole.right - origin.left] : undefined;
        // Of a chart's narrow and wide drawings, one is hidden.
        return (row && width > 0 ? row() : []).map(({ at, y, tip }) => ({
          x: left - origin.left + at * width,
          y: top - origin.top + y,
          span,
          tip,
        }));
      });
      return found.filter((row) => row.length > 0);
    },
  };
}

export function nearestTarget(rows: Target[][], x: number, y: number): Target | undefined {
  return least(rows.flat(), (target) => {
    const [from, to] = target.span ?? [target.x, target.x];
    return Math.hypot(Math.max(from - x, x - to, 0), target.y - y);
  });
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
  const { title } = from.tip();
  return next.find(({ tip }) => tip().title === title) ?? least(next, ({ x }) => Math.abs(x - from.x));
}
