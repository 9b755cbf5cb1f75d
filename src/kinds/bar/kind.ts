import type { Figure } from '../../analysis/figure.ts';
import { labelOf } from '../../analysis/figures/layout.ts';
import type { Kind } from '../kind.ts';
import { PLAIN_KEYS, plain, plainMistakes } from '../shared/plain.ts';
import { seriesChart } from '../shared/series-chart.ts';

/** Two or three bars are sides that a study follows from figure to figure. More would be a rainbow. */
const MAX_COLOURED_BARS = 3;

/** Whether each bar is a thing of its own, like a runtime, and not a step on a scale. */
const areThings = ({ series, points }: Figure): boolean =>
  series.length === 1 && points.length <= MAX_COLOURED_BARS && points.every(({ position }) => position === null);

export const bar = {
  ...plain,
  takes: [...PLAIN_KEYS, 'sort', 'top', 'fit', 'point', 'frontier'],
  limit: { most: 500, things: 'bars' },
  // A fitted curve needs a numeric axis.
  becomes: ({ fit }) => fit && 'line',
  mistakes: (spec) => [
    ...plainMistakes(spec),
    [
      spec.point || spec.frontier,
      spec.point ? 'point' : 'frontier',
      `has a ${spec.point ? '"point"' : '"frontier"'}, which needs a line or scatter with one measured column as x`,
      'Add "kind: line" or "kind: scatter", and name one column as x.',
    ],
  ],
  coloured: (figure) => (areThings(figure) ? figure.points.map(({ x }) => x) : plain.coloured(figure)),
  charts(figure, colourOf) {
    const hasOwnColours = areThings(figure);
    const chart = seriesChart(figure, colourOf, ({ x }) => ({ colour: hasOwnColours ? colourOf(x) : null }));
    return [
      {
        ...chart,
        kind: 'bar',
        categoryTitle: figure.xTitle,
        categories: figure.categories.map((x) => labelOf(figure.layout, x)),
      },
    ];
  },
} satisfies Kind;
