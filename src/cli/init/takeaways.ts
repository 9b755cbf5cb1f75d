import { toMarkdown } from 'mdast-util-to-markdown';
import { isLossy } from '../../analysis/data/loss.ts';
import type { Figure, Point } from '../../analysis/figure.ts';
import { groupBy } from '../../base/collections.ts';
import { converter } from '../../base/units.ts';
import { escapeText } from '../../export/escape.ts';

const MAX_OF_A_KIND = 3;

type Props = Record<string, string | null | undefined>;
type Quoting = (text: string) => string;

const asWords: Quoting = (text) => escapeText(text, { before: '\n', after: ' ' });
/** A name such as `50 ms` would pass for a typed number, which code never does. */
const asCode: Quoting = (text) => toMarkdown({ type: 'inlineCode', value: text.replace(/\s+/g, ' ') }).trim();

const propsText = (props: Props): string =>
  Object.entries(props)
    .filter(([, value]) => typeof value === 'string')
    .map(([name, value]) => `${name}="${value?.replace(/[&"\r\n]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`)
    .join(' ');

const valueAt = ({ sample }: Point): number => sample.value ?? Number.NaN;

const isOfRequests = ({ kind }: Figure): boolean => kind.restsOn === 'requests';

const reference = (figure: Figure, { x, series }: Point): Props => ({
  figure: figure.spec.id,
  series,
  of: x,
  at: isOfRequests(figure) ? 'p99' : null,
});

const measureOf = (figure: Figure, { metric }: Point): string =>
  `${metric.label}${isOfRequests(figure) ? ' at p99' : ''}`;

/** Where there is only one x, or a latency figure has only its total, the series says it all. */
const nameOf = (figure: Figure, point: Point): string =>
  ((isOfRequests(figure) || figure.categories.length === 1) &&
    figure.series.find(({ name }) => name === point.series)?.label) ||
  point.title;

function comparison(figure: Figure, of: Point, to: Point, quoted: Quoting): string {
  const is = valueAt(of) > valueAt(to) ? 'higher' : 'lower';
  const other = { to: to.x === of.x ? null : to.x, toSeries: to.series === of.series ? null : to.series };
  const [one, another] = [of, to].map((point) => quoted(nameOf(figure, point)));
  // In a wide figure the points' titles name their columns already.
  const words =
    of.metric.name === to.metric.name
      ? `${quoted(measureOf(figure, of))} is ${is} for ${one} than for ${another}`
      : `${one} is ${is} than ${another}`;
  return [
    `<Claim ${propsText({ ...reference(figure, of), is, ...other })}>${words}</Claim>:`,
    `<Value ${propsText(reference(figure, of))} /> against <Value ${propsText(reference(figure, to))} />.`,
  ].join('\n');
}

/** With nothing to set a point against, a round limit with room to spare shows what a claim can guard. */
function limit(figure: Figure, point: Point, quoted: Quoting): string[] {
  const { unit, better } = point.metric;
  const { range } = point.sample;
  const isFloor = better === 'higher';
  const bound = isFloor ? (range?.low ?? valueAt(point)) / 1.5 : (range?.high ?? valueAt(point)) * 1.5;
  if (!(bound > 0)) return [];
  const inUnit = (name: string): number => converter(unit ?? '', name)?.(bound) ?? 0;
  const timeUnit = ['s', 'ms', 'µs', 'ns'].find((name) => inUnit(name) >= 1);
  const amount = timeUnit ? inUnit(timeUnit) : bound;
  const step = 10 ** Math.floor(Math.log10(amount));
  const round = Number(((isFloor ? Math.floor : Math.ceil)(amount / step) * step).toPrecision(1));
  const is = isFloor ? 'above' : 'below';
  const props = { ...reference(figure, point), is, value: `${round}${timeUnit ?? ''}` };
  const given = asWords(`${round} ${timeUnit ?? unit ?? ''}`.trim().replace(' /', '/'));
  return [
    `<Claim ${propsText(props)}>${quoted(measureOf(figure, point))} stays ${is} <Given>${given}</Given></Claim>:\nit is <Value ${propsText(reference(figure, point))} />.`,
  ];
}

/** The two ends of `points`, the better one first. */
function ends(points: Point[]): [Point, Point][] {
  const sorted = points.toSorted((a, b) => valueAt(a) - valueAt(b));
  const [low, high] = [sorted[0], sorted.at(-1)];
  if (!low || !high || valueAt(low) === valueAt(high)) return [];
  return [low.metric.better === 'lower' ? [low, high] : [high, low]];
}

/** Among scenarios that are named by their key, those that differ in one parameter make the fairest comparison. */
function controlledEnds({ data }: Figure, points: Point[]): [Point, Point][] {
  const parameters = data.parameters();
  const pairs = parameters.flatMap((free) => {
    const settings = ({ view, rows: [row = 0] }: Point): string =>
      parameters.map((name) => name !== free && view.labels(name)?.codes[row]).join();
    return [...groupBy(points, settings).values()].flatMap(ends);
  });
  return pairs.slice(0, MAX_OF_A_KIND);
}

function pointsOf(figure: Figure): Point[] {
  const measured = figure.points.filter(
    ({ sample, role }) => sample.value !== null && (!isOfRequests(figure) || role === 'total'),
  );
  // A point that lost requests may only look fast.
  const sound = measured.filter((point) => !isLossy(point) && point.sample.caveats.length === 0);
  return sound.length > 0 ? sound : measured;
}

function pairsIn(figure: Figure): [Point, Point][] {
  const { categories, series, spec, data } = figure;
  const points = pointsOf(figure);
  const isByKey = series.length === 1 && spec.x?.every((name) => data.isKey(name));
  // That a p99 is above a p50 is no finding.
  const xs = spec.y?.some((name) => /p\d\d/i.test(name)) && !spec.series ? [] : categories.slice(-MAX_OF_A_KIND);
  return [
    ...(isByKey ? controlledEnds(figure, points) : []),
    ...xs.toReversed().flatMap((x) => ends(points.filter((point) => point.x === x))),
    ...series.slice(0, MAX_OF_A_KIND).flatMap(({ name }) => ends(points.filter((point) => point.series === name))),
  ];
}

/** Sentences that may be true of the figures, the most telling first. Each still has to be checked. */
export function takeawaysOf(figures: Figure[]): string[] {
  const quotings = [asWords, asCode];
  const comparisons = figures.flatMap((figure) =>
    pairsIn(figure).flatMap(([of, to]) => quotings.map((quoted) => comparison(figure, of, to, quoted))),
  );
  const limits = figures.flatMap((figure) =>
    pointsOf(figure)
      .slice(0, 1)
      .flatMap((point) => quotings.flatMap((quoted) => limit(figure, point, quoted))),
  );
  return comparisons.length > 0 ? comparisons : limits;
}
