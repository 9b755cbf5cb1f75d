// The shapes that every chart is made of. They are placed in the data's terms, and `render.ts` draws them on scales.

/** `accent` and `muted` replace a colour, so that a few points or series stand out from the rest. */
export type Emphasis = 'accent' | 'muted';

export type XY = [x: number, y: number];

/** What a mark leaves out, it takes from its band. With no colour at all, it is grey. */
export interface Paint {
  colour?: number;
  emphasis?: Emphasis;
  /** One of the page's own colours, in place of the palette's. */
  ink?: 'text' | 'quiet' | 'surface' | 'better' | 'worse';
  faint?: boolean;
}

interface Placed extends Paint {
  /** Pixels to the right and down, by which a mark steps aside from another at the same place. */
  nudge?: XY;
}

interface Spanning extends Placed {
  /** If it spans fewer pixels than this it is left out, since it would only be a blot. */
  shortest?: number;
}

/** A `box` is an outline with a pale fill. */
export interface BarMark extends Paint {
  type: 'bar';
  x: [from: number, to: number];
  /** The whole band, if left out. */
  y?: [from: number, to: number];
  look?: 'solid' | 'box';
  /** The id of a pattern that fills it. */
  pattern?: string;
}

/** A straight line. A `whisker` has a cap at each end, an `arm` is the level half of one, and a `strong` one suits a median. */
export interface RuleMark extends Spanning {
  type: 'rule';
  from: XY;
  to: XY;
  look?: 'plain' | 'strong' | 'whisker' | 'arm';
  dash?: number[];
}

/**
 * A `point` stands for a value, and so does a `marker`, which has its colour's shape. A `sample` is small and faint,
 * a `round` is one that a card leaves out, an `outlier` is a small ring, and a `cloud` may hold any number of points.
 */
export interface DotMark extends Spanning {
  type: 'dot';
  points: XY[];
  look?: 'point' | 'marker' | 'sample' | 'outlier' | 'round' | 'cloud';
  /** A marker's size, against the usual one. */
  size?: number;
}

/** It is cut off at the plot's edges, and thinned to what can be seen. */
export interface LineMark extends Placed {
  type: 'line';
  points: XY[];
  width?: number;
  dash?: number[];
}

/** A pale surface between two edges, each from left to right, such as a density. */
export interface AreaMark extends Paint {
  type: 'area';
  top: XY[];
  bottom: XY[];
}

/** A rectangle whose colour has a strength from 0 to 1. */
export interface CellMark extends Paint {
  type: 'cell';
  x: [from: number, to: number];
  y?: [from: number, to: number];
  shade: number;
}

export interface TextMark extends Placed {
  type: 'text';
  at: XY;
  text: string;
  anchor?: 'start' | 'middle' | 'end';
}

export type Mark = BarMark | RuleMark | DotMark | LineMark | AreaMark | CellMark | TextMark;

/** From the data's terms to the drawing's. */
export interface Scales {
  /** A share of the plot's width. */
  x(x: number): number;
  /** Pixels from the plot's top. */
  y(y: number): number;
  /** Whether a log axis cannot hold a point. */
  isOff(point: XY): boolean;
  /** The plot's least width, and its height, in pixels. */
  width: number;
  height: number;
}

/** A drawn mark. Neighbours with the same attributes share one element. */
export interface Shape {
  attributes: string;
  /** Elements, or path data in pixels at the plot's least width. */
  content: string;
  isPath?: boolean;
  /** The lines that labels must keep clear of. */
  obstacles?: XY[][];
}

/** What the renderer needs of each type of mark. */
export interface MarkType<Type extends Mark> {
  /** The places that the axes must hold. */
  points(mark: Type): XY[];
  draw(mark: Type, scales: Scales): Shape;
}
