import { byKind, type Chart, type XYChart } from '../chart.ts';
import { finite } from '../finite.ts';
import { barBands } from '../lower/bars.ts';
import { drawBands } from './bands.ts';
import { panelSheet } from './panels.ts';
import type { Sheet } from './sheet.ts';
import { drawStack } from './stack.ts';
import { timelineSheet } from './timelines.ts';
import { drawXY, linksOf } from './xy.ts';

const xySheet = (chart: XYChart): Sheet => ({ draw: (viewport) => drawXY(chart, viewport), captions: linksOf(chart) });

const lowered = byKind<Sheet>({
  bar: (chart): Sheet => lowered(barBands(chart)),
  bands: (chart) => ({ draw: (viewport) => drawBands(chart, viewport) }),
  line: xySheet,
  scatter: xySheet,
  stack: (chart) => ({ draw: (viewport) => drawStack(chart, viewport) }),
  panels: panelSheet,
  timelines: timelineSheet,
});

export const sheetOf = (chart: Chart): Sheet => lowered(finite(chart));
