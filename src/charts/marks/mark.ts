// The shapes that every chart is made of. They are placed in the data's terms, and know nothing of pixels.

/** `accent` and `muted` replace a colour, so that a few points or series stand out from the rest. */
export type Emphasis = 'accent' | 'muted';

export type XY = [x: number, y: number];

/** What a mark leaves out, it takes from its band or its series. */
export interface Paint {
  colour?: number;
  emphasis?: Emphasis;
}

/** A `box` is an outline with a pale fill. */
export interface BarMark extends Paint {
  type: 'bar';
  x: [from: number, to: number];
  /** The whole band, if left out. */
  y?: [from: number, to: number];
  look?: 'solid' | 'box';
}

/** A straight line. A `whisker` has a cap at each end, and a `strong` one suits a median. */
export interface RuleMark extends Paint {
  type: 'rule';
  from: XY;
  to: XY;
  look?: 'plain' | 'strong' | 'whisker';
}

/** A `marker` stands for a value, a `sample` is small and faint, and an `outlier` is a small ring. */
export interface DotMark extends Paint {
  type: 'dot';
  points: XY[];
  look?: 'marker' | 'sample' | 'outlier';
}

export interface LineMark extends Paint {
  type: 'line';
  points: XY[];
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

export interface TextMark extends Paint {
  type: 'text';
  at: XY;
  text: string;
  anchor?: 'start' | 'middle' | 'end';
}

export type Mark = BarMark | RuleMark | DotMark | LineMark | AreaMark | CellMark | TextMark;
