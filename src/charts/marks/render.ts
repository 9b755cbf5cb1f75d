import { group } from '../svg/markup.ts';
import { stretched, type Vertex } from '../svg/paths.ts';
import { area } from './area.ts';
import { bar } from './bar.ts';
import { cell } from './cell.ts';
import { dot } from './dot.ts';
import { line } from './line.ts';
import type { Mark, MarkType, Scales, Shape, XY } from './mark.ts';
import { rule } from './rule.ts';
import { text } from './text.ts';

type Marks = { [Type in Mark['type']]: Extract<Mark, { type: Type }> };

const TYPES: { [Type in keyof Marks]: MarkType<Marks[Type]> } = { bar, rule, dot, line, area, cell, text };

const typeOf = <Type extends keyof Marks>(type: Type): MarkType<Marks[Type]> => TYPES[type];

/** The places that the axes must hold for a mark. */
export const placesOf = (mark: Mark): XY[] => typeOf(mark.type).points(mark);

/** Marks on the same scales. */
export interface Layer {
  marks: readonly Mark[];
  scales: Scales;
}

/** Draws the layers of one plot in order, and gives the lines among them that labels must keep clear of. */
export function drawMarks(...layers: Layer[]): { markup: string; obstacles: Vertex[][] } {
  const shapes: Shape[] = [];
  const obstacles: Vertex[][] = [];
  for (const { marks, scales } of layers)
    for (const mark of marks) {
      const shape = typeOf(mark.type).draw(mark, scales);
      const last = shapes.at(-1);
      obstacles.push(...(shape.obstacles ?? []));
      if (last?.attributes === shape.attributes) last.content += shape.content;
      else if (shape.content) shapes.push(shape);
    }

  const { width = 0, height = 0 } = layers[0]?.scales ?? {};
  let markup = '';
  let paths = '';
  for (const { attributes, content, isPath } of shapes) {
    if (isPath) paths += `<path ${attributes} d="${content}"/>`;
    else {
      markup += stretched(width, height, paths) + (attributes ? group(attributes, content) : content);
      paths = '';
    }
  }
  return { markup: markup + stretched(width, height, paths), obstacles };
}
