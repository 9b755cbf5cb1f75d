import type { PointStyle } from 'chart.js';
import type { Mark } from '../chart.ts';
import type { Theme } from '../palette.ts';
import { isOffScale } from '../scale.ts';
import { HATCH_SIZE, hatchOf, markerOf, type Shape } from '../tone.ts';
import { colourOf } from './parts.ts';

const POINTS: Record<Shape, [style: PointStyle, rotation: number]> = {
  circle: ['circle', 0],
  square: ['rect', 0],
  triangle: ['triangle', 0],
  diamond: ['rectRot', 0],
  wedge: ['triangle', 180],
  arrow: ['triangle', 90],
};

/** The options that give a dataset's points their tone's marker, and a cross where they are off the scale. */
export function pointLook(marks: readonly (Mark | undefined)[], tone: number, scale: string, theme: Theme) {
  const looks = (marks.length > 0 ? marks : [undefined]).map((mark) => {
    const own = mark?.tone ?? tone;
    const { shape, hollow } = markerOf(own);
    const [style, rotation] = isOffScale(mark?.value ?? null, scale) ? (['crossRot', 0] as const) : POINTS[shape];
    return { style, rotation, colour: colourOf(own, theme), fill: hollow ? theme.surface : colourOf(own, theme) };
  });
  return {
    borderColor: colourOf(tone, theme),
    pointStyle: looks.map(({ style }) => style),
    pointRotation: looks.map(({ rotation }) => rotation),
    pointBorderColor: looks.map(({ colour }) => colour),
    pointBackgroundColor: looks.map(({ fill }) => fill),
    pointBorderWidth: 1.5,
    clip: false as const,
  };
}

/** A tone's colour with its hatching. The tile is made on first use, when there is a canvas to make it for. */
export function hatchedFill(tone: number, theme: Theme) {
  const colour = colourOf(tone, theme);
  if (!hatchOf(tone)) return colour;
  let pattern: CanvasPattern | null = null;
  return ({ chart }: { chart: { ctx: CanvasRenderingContext2D } }): CanvasPattern | string => {
    if (pattern) return pattern;
    const tile = new OffscreenCanvas(HATCH_SIZE, HATCH_SIZE).getContext('2d');
    if (!tile) return colour;
    tile.fillStyle = colour;
    tile.fillRect(0, 0, HATCH_SIZE, HATCH_SIZE);
    Object.assign(tile, { strokeStyle: theme.surface, lineWidth: 1.4, lineCap: 'round', globalAlpha: 0.7 });
    tile.stroke(new Path2D(hatchOf(tone)));
    pattern = chart.ctx.createPattern(tile.canvas, 'repeat');
    return pattern ?? colour;
  };
}
