import { remember } from '../../base/collections.ts';
import { attempt } from '../../base/diagnostics.ts';
import type { ClaimUse, Use } from '../../model/page.ts';
import type { Reference } from '../../model/schemas/props.ts';
import { type Margin, shiftBy } from '../claims/amounts.ts';
import { familyOf } from '../claims/judge.ts';
import type { Claim, Quote } from '../evaluation.ts';
import type { Figure, Metric, Point, Reading } from '../figure.ts';
import { Resolver } from '../reference.ts';
import { type Entry, lexicon } from './lexicon.ts';
import { AXES, type Name, namesOf } from './names.ts';
import { type Quantity, quantityOfMetric } from './quantities.ts';
import type { Topic } from './statements.ts';
import type { Vocabulary } from './tokens.ts';
import { singular, titleWords } from './words.ts';

/** Two values that the props set against each other, or one that they set against a limit. */
export interface Pair {
  of: Reading;
  to: Reading | null;
  /** Whether the props claim, clear of noise, that the two differ. */
  isApart?: boolean;
  /** Whether the props put a ceiling on the difference, so that "only 5% more" means no more than that. */
  hasCeiling?: boolean;
  /** Whether the props claim that the two are alike, given their values. */
  areAlike?(a: number, b: number): boolean;
}

/** All that the words of a claim, or those around a number, are read against. */
export interface Facts extends Topic, Vocabulary {
  shape: 'pair' | 'extreme' | 'trend' | 'limit';
  pairs: Pair[];
  /** The reading that a name stands for, all else being as in `pair`. */
  find(pair: Pair, name: Name): Reading | null;
  /** The readings that differ from one only on an axis: by default, the one that is compared. */
  peersOf(reading: Reading, axis?: Name['axis']): Reading[];
}

const SHAPES = {
  pair: 'pair',
  similar: 'pair',
  extreme: 'extreme',
  top: 'pair',
  steps: 'trend',
  flat: 'trend',
  limit: 'limit',
} as const;

type Measure = Pick<Facts, 'quantity' | 'nouns'>;

/** What a metric measures, and the nouns of its label that stand for it. */
function readMeasure(metric: Metric, at: string | undefined): Measure {
  const { entries } = lexicon();
  const words = [metric.label, metric.name].flatMap(titleWords);
  const named = words.flatMap((word): Quantity | [] => entries.get(word)?.quantity ?? []);
  const isPercentile = words.some((word) => /^p\d\d+$/.test(word));
  const quantity = quantityOfMetric(metric, isPercentile || at ? [...named, 'latency'] : named);
  const own: Entry = { tags: [], quantity: 'own' };
  const nouns = new Map<string, Entry>();
  // More "lookups" are not more of `lookup_ms`, but more "requests" are more of `requests_per_s`.
  const isCounted = !/^(?:time|latency|memory|size|bytes)$/.test(quantity);
  for (const word of words) {
    const entry = entries.get(word);
    const isStatistic = /^(?:p\d\d+|mean|average)$/.test(word) || entry?.quantity === 'other';
    const isPlain =
      word.length > 2 && word !== 'per' && (!entry || (entry.quantity && quantity === 'own' && !entry.sense));
    if (isStatistic || (isCounted && isPlain)) nouns.set(singular(word), own);
  }
  if (at) nouns.set(at, own);
  if (at ? at !== 'p50' : isPercentile && !words.includes('p50')) nouns.set('median', { tags: [], quantity: 'other' });
  return { quantity, nouns };
}

const measures = new Map<string, Measure>();

/** Most of a hub's figures share a few metrics. */
const measureOf = (metric: Metric, at: string | undefined): Measure =>
  remember(measures, [metric.name, metric.label, metric.unit, metric.better, at].join('\n'), () =>
    readMeasure(metric, at),
  );

/** A ranking's score rises as its systems get worse, so of a rate it is read as a time. */
function scoreMeasure({ layout, metric }: Figure): Measure {
  const measured = layout.series[0]?.metrics[0] ?? metric;
  const { quantity } = measureOf(measured, undefined);
  return { quantity: quantity === 'rate' ? 'time' : measured.better === 'lower' ? quantity : 'own', nouns: new Map() };
}

function factsOf(use: Use<Reference>, whole: Figure, shape: Facts['shape'], pairs: Pair[]): Facts | null {
  const [first] = pairs;
  if (!first) return null;
  const { at, toAt, overall } = use.props;
  const { metric } = first.of;
  const resolver = new Resolver(whole, use.props, use.place);
  const { figure } = resolver;
  const read = (point: Point | undefined): Reading | null => (point ? attempt([], () => resolver.read(point)) : null);
  const differing = AXES.filter((axis) => pairs.some(({ of, to }) => to && of.point[axis] !== to.point[axis]));
  const isOfPercentiles = differing.length === 0 && first.to !== null;
  const axes: Name['axis'][] =
    differing.length > 0 ? differing : [isOfPercentiles ? 'at' : figure.categories.length > 1 ? 'x' : 'series'];
  const isScore = whole.kind.restsOn === 'tests' && metric.name === whole.metric.name;
  const { quantity, nouns } = isScore
    ? scoreMeasure(whole)
    : measureOf(overall ? whole.metric : metric, isOfPercentiles ? undefined : at);
  let names = namesOf(figure);
  if (isOfPercentiles) {
    const spellings = [at, toAt].flatMap((key) =>
      key ? [key, ...(key === 'p50' ? ['median'] : [])].map((text) => [text, { axis: 'at', key }] as const) : [],
    );
    names = { ...names, spelt: new Map([...names.spelt, ...spellings]) };
  }
  const along = ({ point }: Reading, axis: Name['axis'] | undefined): Point[] =>
    figure.series
      .flatMap((series) => resolver.contenders(series))
      .filter((other) => AXES.every((own) => own === axis || other[own] === point[own]));
  return {
    quantity,
    nouns,
    merit: metric.better && (metric.better === 'higher' ? 1 : -1),
    axes,
    names,
    shape,
    pairs,
    find({ of, to }, { axis, key }) {
      if (axis === 'at') return key === at ? of : to;
      return (
        [of, to].find((side) => side?.point[axis] === key) ?? read(along(of, axis).find((point) => point[axis] === key))
      );
    },
    peersOf: (reading, axis = axes[0]) =>
      isOfPercentiles
        ? []
        : along(reading, axis).flatMap((point) => (point === reading.point ? [] : (read(point) ?? []))),
  };
}

const isWithin = (margin: Margin) => (a: number, b: number) =>
  a <= shiftBy(margin, 1)(b) && a >= shiftBy(margin, -1)(b);

const isOneLine = (a: Reading, b: Reading | undefined): boolean =>
  a.point.series === b?.point.series && a.point.facet === b.point.facet;

export function factsOfClaim({
  use,
  figure,
  checks,
}: Pick<Claim, 'figure' | 'checks'> & { use: ClaimUse }): Facts | null {
  const shape = SHAPES[familyOf(use.props.is)];
  const pairs = checks.map(
    ({ of, to, kind, margin, verdict }): Pair => ({
      of,
      to,
      isApart: kind === 'order' && verdict === 'holds',
      hasCeiling: use.props.atMost !== undefined,
      ...(kind === 'similar' && margin ? { areAlike: isWithin(margin) } : {}),
    }),
  );
  // Words about a trend may speak of each step, or of the whole way.
  const ends = shape === 'trend' ? pairs.filter(({ of }, index) => !isOneLine(of, pairs[index + 1]?.of)) : [];
  const wholes = ends.map((last) => ({
    ...last,
    to: pairs.find(({ of }) => isOneLine(of, last.of))?.to ?? null,
  }));
  return factsOf(use, figure, shape, [...pairs, ...wholes]);
}

export function factsOfQuote(use: Use, { figure, readings: [of, to] }: Quote): Facts | null {
  return of && to ? factsOf(use as Use<Reference>, figure, 'pair', [{ of, to }]) : null;
}
