import { groupBy } from '../../base/collections.ts';
import { attempt, error, type Place, Problem } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import type { ClaimUse } from '../../model/page.ts';
import type { ClaimKind, ClaimProps } from '../../model/schemas/props.ts';
import type { Check, Judgement, Verdict } from '../evaluation.ts';
import type { Figure, Metric, Noise, Point } from '../figure.ts';
import { ownBaseline } from '../figures/baselines.ts';
import { Resolver } from '../reference.ts';
import { requireDirection } from '../refusals.ts';
import { type Margin, readAmount, readBounds, readMargin } from './amounts.ts';
import { checkLimit, checkOrder, checkSimilar, underCeiling } from './checks.ts';
import { acrossConventions, besideFailure, withDoubts } from './doubts.ts';
import { topChecks } from './top.ts';

type Family = 'pair' | 'similar' | 'extreme' | 'top' | 'steps' | 'flat' | 'limit';

export const DEFAULT_WITHIN = '5%';

/** Each kind's family, and which way it points: up or down, or towards better or worse. */
const KINDS: Record<ClaimKind, [Family, sign: 1 | -1, isByMerit?: true]> = {
  higher: ['pair', 1],
  lower: ['pair', -1],
  better: ['pair', 1, true],
  worse: ['pair', -1, true],
  similar: ['similar', 1],
  highest: ['extreme', 1],
  lowest: ['extreme', -1],
  best: ['extreme', 1, true],
  worst: ['extreme', -1, true],
  top: ['top', 1, true],
  rising: ['steps', 1],
  falling: ['steps', -1],
  flat: ['flat', 1],
  above: ['limit', 1],
  below: ['limit', -1],
};

export const familyOf = (kind: ClaimKind): Family => KINDS[kind][0];

const OPTIONAL = [
  'of',
  'to',
  'toSeries',
  'toFacet',
  'toAt',
  'atX',
  'overall',
  'across',
  'by',
  'about',
  'atMost',
  'within',
  'value',
] as const;
const TAKES: Record<Family, (typeof OPTIONAL)[number][]> = {
  pair: ['of', 'to', 'toSeries', 'toFacet', 'toAt', 'atX', 'overall', 'by', 'about', 'atMost'],
  similar: ['of', 'to', 'toSeries', 'toFacet', 'toAt', 'atX', 'overall', 'within'],
  extreme: ['of', 'atX', 'overall', 'across', 'by', 'about', 'atMost'],
  top: ['of', 'atX', 'overall', 'across', 'value'],
  steps: ['by', 'about', 'atMost'],
  flat: ['to', 'within'],
  limit: ['of', 'atX', 'overall', 'value'],
};

const invalid = (place: Place, message: string, fix: string): Problem =>
  new Problem(error('invalid-claim', place, message, fix));

/** A prop that changes nothing would make a claim look stronger than it is. */
function checkProps(props: ClaimProps, family: Family, place: Place): void {
  const idle = OPTIONAL.find((prop) => (props[prop] ?? false) !== false && !TAKES[family].includes(prop));
  if (idle)
    throw invalid(
      place,
      `A claim with is="${props.is}" takes no ${quote(idle)}.`,
      `Remove it. This kind takes: ${TAKES[family].join(', ')}.`,
    );
  if (props.about !== undefined && (props.by ?? props.atMost) !== undefined)
    throw invalid(place, '"about" sets both a floor and a ceiling.', 'Keep either "about", or "by" and "atMost".');
  const isOfSeries = props.across === 'series' || props.overall || props.atX !== undefined;
  if (
    (family === 'extreme' || family === 'top') &&
    props.of === undefined &&
    !(isOfSeries && props.series !== undefined)
  ) {
    const orSeries =
      props.series === undefined ? '' : ' To set the series against the others at every x, add across="series".';
    const [thing, fix] = isOfSeries ? ['series', 'Add series="…".'] : ['point', `Add of="…".${orSeries}`];
    throw invalid(place, `This does not say which ${thing} is ${props.is}.`, fix);
  }
  if (props.across === 'series' && props.series === undefined && !props.overall && props.atX === undefined)
    throw invalid(place, `This does not say which series is ${props.is}.`, 'Add series="…".');
  if (family === 'top' && props.value === undefined)
    throw invalid(place, 'This does not say how many places the top has.', 'Add a value, such as value="3".');
  if (family === 'limit' && props.value === undefined)
    throw invalid(place, `This does not say ${props.is} what.`, 'Add a value, such as value="30ms".');
}

function checksOf(use: ClaimUse, figure: Figure): Check[] {
  const { props, place } = use;
  const [family, pointing, isByMerit] = KINDS[props.is];
  checkProps(props, family, place);
  const resolver = new Resolver(figure, props, place);
  const signFor = (metric: Metric): number =>
    isByMerit && requireDirection(metric, resolver) === 'lower' ? -pointing : pointing;
  const by = (metric: Metric): Margin | null => readBounds(props, metric, place).floor;
  const within = (metric: Metric): Margin => readMargin('within', props.within ?? DEFAULT_WITHIN, metric, place);
  const ordered = (of: Point, to: Point): Check => {
    const [reading, other] = resolver.comparable(resolver.read(of), resolver.read(to));
    return checkOrder(reading, other, signFor(reading.metric), by(reading.metric), place);
  };

  switch (family) {
    case 'pair':
    case 'similar':
      return resolver
        .comparedSubjects()
        .filter((point, _, all) => (resolver.props.of !== undefined && all.length === 1) || resolver.counterpart(point))
        .map((point) => resolver.pair(point))
        .map(([of, to]) =>
          family === 'pair'
            ? checkOrder(of, to, signFor(of.metric), by(of.metric), place)
            : checkSimilar(of, to, within(of.metric)),
        );
    case 'extreme':
      return resolver.subjects().flatMap((of) => resolver.opponents(of).map((to) => ordered(of, to)));
    case 'top':
      return resolver.subjects().flatMap((of) =>
        topChecks(
          resolver.opponents(of).map((to) => ordered(of, to)),
          props.value ?? '',
          place,
        ),
      );
    case 'steps':
      if (figure.spec.sort || figure.kind.restsOn === 'tests') {
        const message = `The figure ${quote(figure.spec.id)} is sorted by its values, so is="${props.is}" could not fail.`;
        throw invalid(place, message, 'Claim "best" or "top", or use a figure with "order".');
      }
      return resolver.allSeries().flatMap((series) => {
        const points = resolver.contenders(series);
        return points.slice(1).map((point, index) => ordered(point, points[index] as Point));
      });
    case 'flat':
      return resolver.allSeries().flatMap((series) => {
        const points = resolver.contenders(series);
        // A total is no level for its parts to stay at.
        const hasTotal = series.points.some(({ role }) => role !== 'result');
        const own = hasTotal ? points[0] : ownBaseline(figure, series);
        const baseline = props.to === undefined ? own : resolver.pointIn(series, props.to);
        const to = baseline && resolver.read(baseline);
        return to
          ? points
              .filter((point) => point !== baseline)
              .map((point) => checkSimilar(resolver.read(point), to, within(to.metric)))
          : [];
      });
    case 'limit':
      return resolver
        .subjects()
        .map((point) => resolver.read(point))
        .map((of) => checkLimit(of, pointing, readAmount('value', props.value ?? '', of.metric, place)));
  }
}

/** Adds `atMost` or `about` to the checks of a claim. The size of a lead is that over the runner-up. */
function withCeiling(checks: Check[], { props, place }: ClaimUse): Check[] {
  if (props.atMost === undefined && props.about === undefined) return checks;
  const gap = ({ of, to }: Check): number =>
    Math.abs((of.sample.value ?? Number.NaN) - (to?.sample.value ?? Number.NaN)) || Number.POSITIVE_INFINITY;
  const closest = new Set(
    [...groupBy(checks, ({ of }) => of.point).values()].map((own) => own.reduce((a, b) => (gap(b) < gap(a) ? b : a))),
  );
  return checks.map((check) =>
    closest.has(check) ? underCeiling(check, readBounds(props, check.of.metric, place), place) : check,
  );
}

/** The weakest of some verdicts. One contradiction breaks a claim, whatever else is missing. */
export const weakest = (verdicts: Verdict[]): Verdict =>
  (['broken', 'unmeasured', 'unclear'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'holds';

/** Tests a claim against a figure. Throws a Problem if the claim makes no sense there. */
export function judge(use: ClaimUse, figure: Figure): Judgement {
  const checksOn = (figure: Figure): Check[] => withCeiling(checksOf(use, figure), use);
  const others = figure.kind
    .conventions?.(figure)
    .map(({ name, figure: other }) => ({ name, checks: attempt([], () => checksOn(other)) ?? [] }));
  const checks = acrossConventions(checksOn(figure), others?.filter((other) => other.checks.length > 0) ?? [])
    .map((check) => (use.props.is === 'best' ? besideFailure(check) : check))
    .map((check) => withDoubts(check, KINDS[use.props.is][2] ?? false));
  if (checks.length === 0) {
    throw invalid(
      use.place,
      `The figure ${quote(figure.spec.id)} has no second point to test this claim on.`,
      'Add the other points, or claim "above" or "below" a value.',
    );
  }
  const verdict = weakest(checks.map((check) => check.verdict));
  const deciding = verdict === 'broken' ? checks.filter((check) => check.verdict === 'broken') : checks;
  // A claim holds only as firmly as its weakest check, and is broken as firmly as its strongest.
  const ranking: Noise[] = verdict === 'broken' ? ['clear', 'unknown', 'unclear'] : ['unclear', 'unknown', 'clear'];
  const noise =
    verdict === 'unmeasured' ? undefined : ranking.find((level) => deciding.some((check) => check.noise === level));
  return { verdict, noise: noise ?? 'unknown', checks };
}
