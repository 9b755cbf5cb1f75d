import type { Figure, Point } from '../../analysis/figure.ts';
import type { BandChart } from '../../charts/chart.ts';
import type { Mark, XY } from '../../charts/marks/mark.ts';
import type { ColourOf } from '../kind.ts';
import { axisStyleOf } from '../shared/axis-style.ts';
import { bandChart } from '../shared/band-chart.ts';
import { type Box, boxOf, densityOf, ROUNDS_FOR_BOX } from './box.ts';

/** More rounds than this would hide each other, so their density is drawn. */
const MAX_DOTS = 60;
const MAX_OUTLIERS = 40;
const BAND_HEIGHT = 40;
const BOX: [number, number] = [-0.4, 0.4];
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Evenly many of sorted values, with both ends. */
const thinned = (values: number[], most: number): number[] =>
  values.length <= most
    ? values
    : Array.from(
        { length: most },
        (_, index) => values[Math.round((index * (values.length - 1)) / (most - 1))] as number,
      );

function roundMarks(rounds: number[], isLog: boolean): Mark[] {
  if (rounds.length <= MAX_DOTS) {
    // The golden ratio spreads dots evenly, and the same way in every build.
    const points = rounds.map((value, index): XY => [value, (((index * GOLDEN + 0.5) % 1) - 0.5) * 1.4]);
    return [{ type: 'dot', look: 'sample', points }];
  }
  const values = isLog ? rounds.filter((value) => value > 0).map(Math.log) : rounds;
  const [low, high] = [
    values.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY),
    values.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY),
  ];
  const top = densityOf(values, low, high).map(([at, height]): XY => [isLog ? Math.exp(at) : at, 0.95 * height]);
  return top.length === 0 ? [] : [{ type: 'area', top, bottom: top.map(([x, y]) => [x, -y]) }];
}

const boxMarks = ({ q1, q3, whiskers: [low, high], outliers }: Box, convert: (value: number) => number): Mark[] => [
  { type: 'rule', from: [convert(low), 0], to: [convert(q1), 0] },
  { type: 'rule', from: [convert(q3), 0], to: [convert(high), 0] },
  { type: 'bar', look: 'box', x: [convert(q1), convert(q3)], y: BOX },
  { type: 'dot', look: 'outlier', points: thinned(outliers, MAX_OUTLIERS).map((value) => [convert(value), 0]) },
];

export function distributionChart(figure: Figure, colourOf: ColourOf): BandChart {
  const style = axisStyleOf(figure.metric, figure.points, figure.spec.scale);
  const isLog = figure.spec.scale === 'log';
  const marksOf = ({ sample, metric }: Point, median: number): Mark[] => {
    const convert = (value: number): number => style.convert(value, metric.unit);
    const { rounds, range } = sample;
    const box = boxOf(sample);
    // An outlier has its ring already.
    const dots = box && rounds.length <= MAX_DOTS ? rounds.filter((value) => !box.outliers.includes(value)) : rounds;
    const summary: Mark[] =
      rounds.length === 0 && range
        ? [{ type: 'rule', look: 'whisker', from: [convert(range.low), 0], to: [convert(range.high), 0] }]
        : [];
    return [
      ...roundMarks(dots.map(convert), isLog),
      ...(box ? boxMarks(box, convert) : summary),
      { type: 'rule', look: 'strong', from: [median, BOX[0]], to: [median, BOX[1]] },
    ];
  };
  const chart = bandChart(figure, colourOf, style, (point, datum) => ({
    datum: { ...datum, spread: null },
    marks: datum.value === null ? [] : marksOf(point, datum.value),
  }));
  const samples = figure.points.flatMap(({ sample }) => (sample.value === null ? [] : sample));
  const counts = samples.map(({ rounds }) => rounds.length);
  const notes = [
    'The thick line is the median.',
    counts.some((count) => count >= ROUNDS_FOR_BOX) &&
      'A box holds the middle half of the rounds, and rings are outliers, further out than one and a half box lengths.',
    counts.some((count) => count > 0 && count <= MAX_DOTS) && 'Dots are single rounds.',
    counts.some((count) => count > MAX_DOTS) && "The shape behind a box is its rounds' density.",
    samples.some((sample) => (boxOf(sample)?.outliers.length ?? 0) > MAX_OUTLIERS) &&
      `At most ${MAX_OUTLIERS} outliers of a point are drawn, the furthest among them; the table counts all.`,
  ];
  return { ...chart, thickness: BAND_HEIGHT, notes: [notes.filter(Boolean).join(' ')] };
}
