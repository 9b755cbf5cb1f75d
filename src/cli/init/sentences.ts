import { toMarkdown } from 'mdast-util-to-markdown';
import type { Figure, Point } from '../../analysis/figure.ts';
import { uncapitalize } from '../../analysis/figures/titles.ts';
import { converter, unitOf } from '../../base/units.ts';
import { escapeText } from '../../export/escape.ts';
import { isFlag } from './alternatives.ts';
import { type FigureDraft, isPlural, spokenLabel } from './figure-draft.ts';

// A first claim in MDX, with the values behind it.

type Props = Record<string, string | null | undefined>;
/** A draft as it came out. */
export type Drawn = Figure & { draft: FigureDraft };
export type Quoting = (text: string) => string;

const asWords: Quoting = (text) => escapeText(text, { before: '\n', after: ' ' });
/** A name such as `50 ms` would pass for a typed number, which code never does. */
const asCode: Quoting = (text) => toMarkdown({ type: 'inlineCode', value: text.replace(/\s+/g, ' ') }).trim();

export const QUOTINGS = [asWords, asCode];

const propsText = (props: Props): string =>
  Object.entries(props)
    .filter(([, value]) => typeof value === 'string')
    .map(([name, value]) => `${name}="${value?.replace(/[&"\r\n]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`)
    .join(' ');

const claim = (props: Props, words: string): string => `<Claim ${propsText(props)}>${words}</Claim>`;
const value = (props: Props): string => `<Value ${propsText(props)} />`;

export const valueAt = ({ sample }: Point): number => sample.value ?? Number.NaN;

export const isOfRequests = ({ kind }: Figure): boolean => kind.restsOn === 'requests';

const reference = (figure: Figure, { x, series }: Point): Props => ({
  figure: figure.spec.id,
  series,
  of: x,
  at: isOfRequests(figure) ? 'p99' : null,
});

const seriesOf = ({ series }: Figure, point: Point): string =>
  series.find(({ name }) => name === point.series)?.label ?? '';

/** Such a label names what was done, and not what was measured. */
const ACTIVITY =
  /(?:^| )(?:build|compile|link|install|start(?:up)?|boot|load|parse|render|query|search|index|insert|lookup|read|write|(?:en|de)code|(?:de)?compress)$/;

/** The measure in mid-sentence. */
function measureOf(figure: Drawn, { metric }: Point): string {
  const spoken = isPlural(metric.label) ? metric.label : spokenLabel(metric.label, metric.unit);
  const label = uncapitalize(figure.draft.metric ?? spoken);
  if (isOfRequests(figure) && !/p99/.test(label)) return `p99 ${/latency|time/i.test(label) ? label : 'latency'}`;
  const dimension = metric.unit && unitOf(metric.unit).dimension;
  // A verb in the singular follows.
  if (isPlural(label))
    return dimension === 'time'
      ? `time of the ${label}`
      : `${dimension?.startsWith('rate') ? 'rate' : 'number'} of ${label}`;
  if (!ACTIVITY.test(label)) return label;
  return dimension === 'time' ? `${label} time` : metric.unit?.endsWith('/s') ? `${label} speed` : label;
}

/** Whether "faster" says all there is to say of the measure, as it does not of a percentile or of CPU time. */
function isSpeed(figure: Figure, { metric: { label, unit, better } }: Point): boolean {
  const isTime = unit === null || unitOf(unit).dimension === 'time';
  return (
    !isOfRequests(figure) &&
    better === 'lower' &&
    isTime &&
    /^(?:(?:mean|median|average|wall|real|run|total) )?(?:time|duration|runtime|elapsed|mean|median)$/i.test(label)
  );
}

/** `true` says nothing without its column. */
const nameIn = (column: string | undefined, title: string): string => (isFlag(title) ? `${column}=${title}` : title);

/** The part of the data that a figure shows, without which its sentence would pass for one about all. */
const scopeOf = ({ draft: { scope } }: Drawn, quoted: Quoting): string => (scope ? ` (${quoted(scope)})` : '');

/** What two points have in common, as the end of a sentence, and what each is called beside the other. */
function namesOf(figure: Figure, of: Point, to: Point, quoted: Quoting): { one: string; other: string; place: string } {
  const isWide = (figure.spec.y?.length ?? 0) > 1;
  if (of.series !== to.series) {
    const [one = '', other = ''] = [of, to].map((point) =>
      quoted(nameIn(figure.spec.series, seriesOf(figure, point)) || point.title),
    );
    const isAlone = isOfRequests(figure) || figure.categories.length === 1;
    return {
      one,
      other,
      place: isAlone ? '' : ` ${of.position === null || figure.layout.isTime ? 'on' : 'at'} ${quoted(of.xTitle)}`,
    };
  }
  const place = figure.series.length > 1 && !isWide ? ` for ${quoted(seriesOf(figure, of))}` : '';
  const [one = '', other = ''] = [of, to].map(({ xTitle }) => quoted(nameIn(figure.spec.x?.[0], xTitle)));
  return { one, other, place };
}

/** One point against another. */
export function comparison(figure: Drawn, of: Point, to: Point, quoted: Quoting): string {
  const is = valueAt(of) > valueAt(to) ? 'higher' : 'lower';
  const against = { to: to.x === of.x ? null : to.x, toSeries: to.series === of.series ? null : to.series };
  const { one, other, place } = namesOf(figure, of, to, quoted);
  const measure = quoted(measureOf(figure, of));
  let words = `${one} has ${measure.includes(' of ') ? 'a ' : ''}${is} ${measure} than ${other}${place}`;
  // In a wide figure the series are named after their columns.
  if (of.metric.name !== to.metric.name) words = `${one} is ${is} than ${other}${place}`;
  else if (of.series === to.series && of.position !== null)
    words = `The ${measure}${place} is ${is} at ${one} than at ${other}`;
  else if (isSpeed(figure, of) && is === 'lower') words = `${one} is faster than ${other}${place}`;
  else if (!of.metric.better) words = `The ${measure} is ${is} for ${one} than for ${other}${place}`;
  const stated = claim({ ...reference(figure, of), is, ...against }, words + scopeOf(figure, quoted));
  return `${stated}:\n${value(reference(figure, of))} against ${value(reference(figure, to))}.`;
}

/** The best of a figure's only series, with the runner-up. */
export function winner(figure: Drawn, first: Point, second: Point, quoted: Quoting): string {
  const most = first.metric.better === 'higher' ? 'highest' : 'lowest';
  const words = `${quoted(first.xTitle)} ${isSpeed(figure, first) ? 'is the fastest' : `has the ${most} ${quoted(measureOf(figure, first))}`}`;
  const [own, next] = [first, second].map((point) => value(reference(figure, point)));
  return `${claim({ ...reference(figure, first), is: 'best' }, words + scopeOf(figure, quoted))}:\n${own}, against ${next} for ${quoted(second.xTitle)}.`;
}

/** The leader of a ranking, as the best of all or else as better than `next`. */
export function leader(figure: Figure, first: Point, next: Point, isBest: boolean, quoted: Quoting): string {
  const [one, other] = [first, next].map(({ xTitle }) => quoted(xTitle));
  const [own, theirs] = [first, next].map((point) => value(reference(figure, point)));
  const stated = isBest
    ? claim({ ...reference(figure, first), is: 'best' }, `${one} does best overall`)
    : claim({ ...reference(figure, first), is: 'better', to: next.x }, `${one} does better than ${other} overall`);
  // An unclear first place is marked as within noise, which would seem to be said of this clear lead.
  const rank = isBest ? `it ranks <Rank ${propsText(reference(figure, first))} />, with a score of` : 'it scores';
  return `${stated}:\n${rank} ${own} against ${theirs} for ${other}.`;
}

/** The system whose front is furthest out at one level of x. */
export function frontRunner(figure: Drawn, [first, second]: Point[], atX: number, quoted: Quoting): string[] {
  const { xMetric, spec } = figure;
  if (!first || !second || !xMetric) return [];
  const at = ({ series }: Point): Props => ({ figure: spec.id, series, atX: String(atX) });
  const level = asWords(`${atX} ${xMetric.unit ?? ''}`.trim().replace(/ (?=[/%])/, ''));
  const noun = isPlural(xMetric.label) && xMetric.unit === '/s' ? 'rate' : quoted(uncapitalize(xMetric.label));
  const place = `at ${/^[aeio]/.test(noun) ? 'an' : 'a'} ${noun} of <Given>${level}</Given> or ${xMetric.better === 'higher' ? 'more' : 'less'}`;
  const is = first.metric.better === 'higher' ? 'higher' : 'lower';
  const [one, other] = [first, second].map((point) => quoted(seriesOf(figure, point)));
  const measure = quoted(measureOf(figure, first));
  const values = `${value(at(first))}, against ${value(at(second))} for ${other}.`;
  return [
    `${claim({ ...at(first), is: 'best' }, `${one} has the ${is === 'higher' ? 'highest' : 'lowest'} ${measure} ${place}`)}:\n${values}`,
    `${claim({ ...at(first), is, toSeries: second.series }, `${one} has ${is} ${measure} than ${other} ${place}`)}:\n${values}`,
  ];
}

/** With nothing to set a point against, a round limit with room to spare shows what a claim can guard. */
export function limit(figure: Drawn, point: Point, quoted: Quoting): string[] {
  const { unit, better } = point.metric;
  const { range } = point.sample;
  const isFloor = better === 'higher';
  const bound = isFloor ? (range?.low ?? valueAt(point)) / 1.5 : (range?.high ?? valueAt(point)) * 1.5;
  if (!(bound > 0)) return [];
  const inUnit = (name: string): number => converter(unit ?? '', name)?.(bound) ?? 0;
  const handyUnit = ['s', 'ms', 'µs', 'ns', 'GB/s', 'MB/s', 'kB/s', 'GB', 'MB', 'kB'].find((name) => inUnit(name) >= 1);
  const amount = handyUnit ? inUnit(handyUnit) : bound;
  const step = 10 ** Math.floor(Math.log10(amount));
  const round = Number(((isFloor ? Math.floor : Math.ceil)(amount / step) * step).toPrecision(1));
  const is = isFloor ? 'above' : 'below';
  const props = { ...reference(figure, point), is, value: `${round}${handyUnit ?? ''}` };
  const given = asWords(
    `${round >= 1e4 ? round.toLocaleString('en-US') : round} ${handyUnit ?? unit ?? ''}`.trim().replace(' /', '/'),
  );
  const isAlone = (isOfRequests(figure) ? figure.series : figure.points).length === 1;
  const name = isOfRequests(figure) ? seriesOf(figure, point) : point.title;
  const whose = isAlone
    ? ''
    : ` ${point.position !== null && figure.series.length === 1 ? 'at' : 'for'} ${quoted(name)}`;
  const words = `The ${quoted(measureOf(figure, point))}${whose} stays ${is} <Given>${given}</Given>${scopeOf(figure, quoted)}`;
  return [`${claim(props, words)}:\nit is ${value(reference(figure, point))}.`];
}
