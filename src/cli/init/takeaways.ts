import { noiseBetween } from '../../analysis/compare.ts';
import { isLossy } from '../../analysis/data/loss.ts';
import type { Figure, Point } from '../../analysis/figure.ts';
import { uniqueBy } from '../../base/collections.ts';
import { namesSystems, namesTests } from './measures.ts';
import { distance, fairestPair } from './pairs.ts';
import {
  comparison,
  type Drawn,
  frontRunner,
  isOfRequests,
  leader,
  limit,
  QUOTINGS,
  type Quoting,
  valueAt,
  winner,
} from './sentences.ts';

const MAX_OF_A_KIND = 3;

const bestFirst = (points: Point[]): Point[] =>
  points.toSorted((a, b) => (valueAt(a) - valueAt(b)) * (a.metric.better === 'higher' ? -1 : 1));

const ERROR_COLUMNS = ['errors', 'error_rate', 'error_pct', 'failures', 'timeouts'];

/** Such a point may only look fast. Without a count of requests, any error may be too many; a failed round has no value. */
export function hasErrors({ view, rows, metric, loss }: Point): boolean {
  if (loss !== null) return isLossy({ loss });
  const values = view.values(metric);
  return ERROR_COLUMNS.some((name) => {
    const counts = view.column(name)?.values;
    return rows.some((row) => (counts?.[row] ?? 0) > 0 && !Number.isNaN(values?.[row]));
  });
}

function pointsOf(figure: Figure): Point[] {
  const measured = figure.points.filter((point) => {
    const { sample, role, metric } = point;
    return (
      sample.value !== null &&
      !hasErrors(point) &&
      (sample.value > 0 || metric.better === null) &&
      (!isOfRequests(figure) || role === 'total')
    );
  });
  const sound = measured.filter(({ sample }) => sample.caveats.length === 0);
  return sound.length > 0 ? sound : measured;
}

function pairsIn(figure: Figure, areOperations: boolean): [Point, Point][] {
  const { categories, series, spec } = figure;
  const points = pointsOf(figure);
  const among = (isIn: (point: Point) => boolean) => fairestPair(figure, points.filter(isIn), areOperations);
  // That a p99 is above a p50 is no finding.
  const areStatistics =
    !spec.series &&
    (spec.y?.some((name) => /p\d\d|mean|median|avg/i.test(name)) || spec.x?.some((name) => namesSystems({ name })));
  const contested = categories.filter(
    (x, _, all) => all.length > 200 || points.filter((point) => point.x === x).length > 1,
  );
  // A matrix has the tests as its series, and one test is no alternative to another.
  const xs = spec.kind === 'matrix' || areStatistics ? [] : contested.slice(-MAX_OF_A_KIND);
  return [
    ...xs.toReversed().flatMap((x) => among((point) => point.x === x)),
    ...series.slice(0, MAX_OF_A_KIND).flatMap(({ name }) => among((point) => point.series === name)),
  ];
}

/** A round level of x that most of the fronts reach, and that is as demanding as may be. */
function levelOf({ series, xMetric }: Figure): number {
  const sign = xMetric?.better === 'higher' ? 1 : -1;
  const places = series.map(({ points }) =>
    points.flatMap(({ position }) => position ?? []).sort((a, b) => sign * (a - b)),
  );
  const all = places.flat().sort((a, b) => a - b);
  const middle = all[all.length >> 1] ?? 0;
  const reaches = (level: number): boolean =>
    places.filter((own) => sign * (own.at(-1) ?? Number.NaN) >= sign * level).length * 2 > places.length;
  const step = 10 ** Math.floor(Math.log10(Math.abs(middle) || 1));
  const round = (size: number): number => Number((sign * Math.floor((sign * middle) / size) * size).toPrecision(3));
  return [Number(middle.toPrecision(1)), round(step), round(step / 10)].find(reaches) ?? middle;
}

function ofFront(figure: Drawn, quoted: Quoting): string[] {
  const level = levelOf(figure);
  const sign = figure.xMetric?.better === 'higher' ? 1 : -1;
  const reaching = bestFirst(
    pointsOf(figure).filter(({ position }) => position !== null && sign * position >= sign * level),
  );
  return frontRunner(
    figure,
    uniqueBy(reaching, ({ series }) => series),
    level,
    quoted,
  );
}

/** Where first place is unclear, the leader is set against the best system that it clearly beats, and that is no variant of it. */
function ofRanking(figure: Figure, quoted: Quoting): string[] {
  const [first, ...others] = bestFirst(pointsOf(figure));
  if (!first || !others[0]) return [];
  const clear = others.filter((other) => noiseBetween(first.sample, other.sample).noise === 'clear');
  const beaten = clear.find(({ x }) => !x.startsWith(first.x)) ?? clear[0];
  return [
    leader(figure, first, others[0], true, quoted),
    ...(beaten ? [leader(figure, first, beaten, false, quoted)] : []),
  ];
}

function ofPoints(figure: Drawn, areOperations: boolean, quoted: Quoting): string[] {
  const points = pointsOf(figure);
  const [first, second, third] = bestFirst(points);
  const areAlternatives =
    figure.series.length === 1 &&
    figure.spec.x?.length === 1 &&
    points.every((point) => point.position === null && first && distance(figure, first, point, areOperations) !== null);
  const [name = ''] = figure.spec.x ?? [];
  const areTests = figure.data.isKey(name) || namesTests({ name });
  const hasWinner = first?.metric.better && second && third && areAlternatives && !areTests;
  return [
    ...(hasWinner ? [winner(figure, first, second, quoted)] : []),
    ...pairsIn(figure, areOperations).map(([of, to]) => comparison(figure, of, to, quoted)),
  ];
}

function sentencesOf(figure: Drawn, areOperations: boolean, quoted: Quoting): string[] {
  if (figure.spec.frontier) return ofFront(figure, quoted);
  return figure.kind.restsOn === 'tests' ? ofRanking(figure, quoted) : ofPoints(figure, areOperations, quoted);
}

/** Sentences that may be true of the figures, the most telling first. Each still has to be checked. */
export function takeawaysOf(all: Drawn[], areOperations: boolean): string[] {
  // That one second of a run was quicker than another is no finding.
  const figures = all.filter(({ data }) => data.dataset.spec.detail !== 'intervals');
  // Each sentence in plain words, and then with its names as code.
  const inTurn = (write: (quoted: Quoting) => string[]): string[] => {
    const [plain = [], coded = []] = QUOTINGS.map(write);
    return plain.flatMap((sentence, at) => [sentence, coded[at] ?? sentence]);
  };
  const comparisons = figures.flatMap((figure) => inTurn((quoted) => sentencesOf(figure, areOperations, quoted)));
  const limits = figures.flatMap((figure) =>
    inTurn((quoted) => {
      // The end of a sweep is where a limit matters.
      const points = pointsOf(figure);
      const point = points.findLast(({ position }) => position !== null) ?? points[0];
      return point ? limit(figure, point, quoted) : [];
    }),
  );
  return comparisons.length > 0 ? comparisons : limits;
}
