import type { PointStyle } from 'chart.js';
import type { ChartSeries, Datum } from '../chart.ts';
import { paintOf } from '../lower/xy.ts';
import type { Paint } from '../marks/mark.ts';
import type { Theme } from '../palette.ts';
import { isOffScale } from '../scale.ts';
import { HATCH_SIZE, hatchOf, markerOf, type Shape } from '../symbols.ts';
import { cssColour } from './parts.ts';

const POINTS: Record<Shape, [style: PointStyle, rotation: number]> = {
  circle: ['circle', 0],
  square: ['rect', 0],
  triangle: ['triangle', 0],
  diamond: ['rectRot', 0],
  wedge: ['triangle', 180],
  arrow: ['triangle', 90],
};

/** The options that give a dataset's points their colour's marker, and a cross where they are off the scale. */
export function pointLook(data: readonly (Datum | undefined)[], series: ChartSeries, scale: string, theme: Theme) {
  const looks = (data.length > 0 ? data : [undefined]).map((datum) => {
    const own = paintOf(series, datum);
    const { shape, hollow } = markerOf(own.colour ?? 0);
    const [style, rotation] = isOffScale(datum?.value ?? null, scale) ? (['crossRot', 0] as const) : POINTS[shape];
    return { style, rotation, colour: cssColour(own, theme), fill: hollow ? theme.surface : cssColour(own, theme) };
  });
  return {
    borderColor: cssColour(paintOf(series), theme),
    pointStyle: looks.map(({ style }) => style),
    pointRotation: looks.map(({ rotation }) => rotation),
    pointBorderColor: looks.map(({ colour }) => colour),
    pointBackgroundColor: looks.map(({ fill }) => fill),
    pointBorderWidth: 1.5,
    clip: false as const,
  };
}

/** A colour with its hatching. The tile is made on first use, when there is a canvas to make it for. */
export function hatchedFill({ colour = 0, emphasis }: Paint, theme: Theme) {
  const fill = cssColour({ colour, emphasis }, theme);
  if (!hatchOf(colour)) return fill;
  let pattern: CanvasPattern | null = null;
  return ({ chart }: { chart: { ctx: CanvasRenderingContext2D } }): CanvasPattern | string => {
    if (pattern) return pattern;
    const tile = new OffscreenCanvas(HATCH_SIZE, HATCH_SIZE).getContext('2d');
    if (!tile) return fill;
    tile.fillStyle = fill;
    tile.fillRect(0, 0, HATCH_SIZE, HATCH_SIZE);
    Object.assign(tile, { strokeStyle: theme.surface, lineWidth: 1.4, lineCap: 'round', globalAlpha: 0.7 });
    tile.stroke(new Path2D(hatchOf(colour)));
    pattern = chart.ctx.createPattern(tile.canvas, 'repeat');
    return pattern ?? fill;
  };
}
