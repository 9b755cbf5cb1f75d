import type { ChartEvent } from '../chart.ts';
import type { Drawing, Viewport } from './drawing.ts';

/** Words under a drawing. They stand outside it, since an image cannot hold links. */
export type Caption = Pick<ChartEvent, 'label' | 'href' | 'change'>;

export interface Panel {
  title: string;
  href?: string;
  /** Stands beside the title, such as the latest value. */
  aside?: string;
  drawing: Drawing;
  captions: Caption[];
}

export interface Grid {
  /** The least width of a panel. */
  width: number;
  /** The panels at the viewport's width. */
  panels(viewport: Viewport): Panel[];
}

/** A chart ready to be drawn at any width: one drawing, and under it the panels that it heads. */
export interface Sheet {
  draw(viewport: Viewport): Drawing;
  grid?: Grid;
  captions?: Caption[];
}
