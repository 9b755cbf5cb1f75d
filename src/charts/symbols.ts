// The marker, dash and hatching that go with each colour. The lists differ in length, so colours that repeat differ here.

export type Shape = 'circle' | 'square' | 'triangle' | 'diamond' | 'wedge' | 'arrow';

const SHAPES: Shape[] = ['circle', 'square', 'triangle', 'diamond', 'wedge', 'arrow'];
const DASHES = [[], [7, 4], [1, 4], [9, 4, 1, 4], [3, 5], [14, 5], [6, 4, 1, 4, 1, 4]];

export const HATCH_SIZE = 8;
/** Paths on a square tile of `HATCH_SIZE`; the first colour is plain. */
const HATCHES = [
  '',
  'M-1 1l2-2M0 8l8-8M7 9l2-2',
  'M2 2h.5M6 6h.5',
  'M-1 7l2 2M0 0l8 8M7-1l2 2',
  'M0 4h8',
  'M0 0l8 8M0 8l8-8',
  'M2 0v8M6 0v8',
];

export const CURVE_DASHES = { fit: [], extrapolation: [6, 5], ideal: [1, 4] };
export const RULE_DASHES = { step: [], break: [3, 3] };

export const markerOf = (colour: number): { shape: Shape; hollow: boolean } => ({
  shape: SHAPES[colour % SHAPES.length] ?? 'circle',
  hollow: Math.floor(colour / SHAPES.length) % 2 === 1,
});

export const dashOf = (colour: number): number[] => DASHES[colour % DASHES.length] ?? [];

export const hatchOf = (colour: number): string => HATCHES[colour % HATCHES.length] ?? '';
