import { unique, uniqueBy } from '../../base/collections.ts';
import { formatRatio } from '../../base/format.ts';
import { listOf } from '../../base/text.ts';
import type { ClaimProps } from '../../model/schemas/props.ts';
import { alignedTo, changeText, ratioOf } from '../compare.ts';
import { roughTexts } from '../display.ts';
import type { Check, Judgement } from '../evaluation.ts';
import type { Figure, Reading } from '../figure.ts';
import { uncapitalize } from '../figures/titles.ts';
import { familyOf } from './judge.ts';

const MAX_NAMES = 4;
const MAX_STEPS = 8;
/** From here up a difference reads best as a ratio. */
const RATIO_FROM = 1.5;

const seriesLabel = ({ point }: Reading, { series }: Figure): string | null =>
  series.find(({ name }) => name === point.series)?.label ?? null;
const panelLabel = ({ point }: Reading, { layout }: Figure): string | undefined =>
  layout.facets.find(({ name }) => name === point.facet)?.label;

/** One side of some checks: by its title, by all that its points share, or as a list. */
function sideName(readings: Reading[], others: Reading[], figure: Figure): string {
  const titles = unique(readings.map(({ title }) => title));
  const [first] = readings as [Reading];
  const { point } = first;
  const isShared = (axis: 'x' | 'series' | 'facet'): boolean =>
    readings.every((one) => one.point[axis] === point[axis]);
  const isOwn = (axis: 'x' | 'series'): boolean =>
    isShared(axis) && !others.some((one) => one.point[axis] === point[axis]);
  const name = isOwn('x') ? point.xTitle : isOwn('series') && seriesLabel(first, figure);
  if (titles.length === 1 || !name) return listOf(titles, MAX_NAMES);
  const panel = panelLabel(first, figure);
  if (isShared('x') && isShared('series')) return first.title.replace(` (${panel})`, '');
  return panel && isShared('facet') ? `${name} (${panel})` : name;
}

/** What some checks are about: a point, a series, or the whole figure where it would take a list to say. */
export function subjectName(checks: Check[], figure: Figure): string {
  const subjects = uniqueBy(checks, ({ of }) => of.title).map(({ of }) => of);
  const isTrend = subjects.some((one) => checks.some(({ to }) => to?.point === one.point));
  if (subjects.length > 1 && isTrend) return figure.title;
  const name = sideName(
    subjects,
    checks.flatMap(({ to }) => to ?? []),
    figure,
  );
  return subjects.length > 2 && name.includes(subjects[1]?.title ?? '') ? figure.title : name;
}

const ratioIn = ({ of, to }: Check): number | null => to && ratioOf(of.sample.value, alignedTo(of, to).value);
const valueIn = (reading: Reading): number => reading.sample.value ?? 0;
const spanOf = (low = '', high = ''): string => (low === high ? low : `${low} to ${high}`);

function valueRange(readings: Reading[]): string {
  if (unique(readings.map(({ metric }) => metric.unit)).length > 1) return `${readings.length} values in unlike units`;
  const sorted = readings.toSorted((a, b) => valueIn(a) - valueIn(b));
  return spanOf(...roughTexts([sorted[0], sorted.at(-1)] as Reading[]));
}

/** `~10 ms against ~20 ms, 50% lower`; for several comparisons, the range of their ratios. */
function comparedValues(checks: Check[], areRatios = false): string {
  const [{ of, to }] = checks as [Check];
  const ratios = checks.flatMap((check) => ratioIn(check) ?? []).sort((a, b) => a - b);
  const [ratio] = ratios;
  if (checks.length > 1) {
    const count = `${checks.length} comparisons`;
    if (ratio === undefined || ratios.length < checks.length) return count;
    return `${count}, with ratios of ${spanOf(formatRatio(ratio), formatRatio(ratios.at(-1) ?? ratio))}`;
  }
  const values = roughTexts([of, to ?? of]).join(' against ');
  if (!ratio || ratio === 1 || valueIn(of) < 0) return values;
  const size = ratio >= RATIO_FROM ? `a ratio of ${formatRatio(ratio)}` : changeText(ratio);
  return areRatios ? size : `${values}, ${size}`;
}

/** What a claim says, and the numbers that show it. */
function sentenceParts(
  { is, value, overall }: ClaimProps,
  checks: Check[],
  figure: Figure,
): [words: string, numbers: () => string] {
  const [first] = checks as [Check];
  const subjects = uniqueBy(checks, ({ of }) => of.title).map(({ of }) => of);
  const standards = uniqueBy(checks, ({ to }) => to?.title).flatMap(({ to }) => to ?? []);
  const subject = sideName(subjects, standards, figure);
  const standard = (): string => sideName(standards, subjects, figure);
  const isPlural =
    subject ===
      listOf(
        subjects.map(({ title }) => title),
        MAX_NAMES,
      ) && subjects.length > 1;
  const [be, does, has] = isPlural ? ['are', 'do', 'have'] : ['is', 'does', 'has'];
  const measure = overall ? `${uncapitalize(figure.metric.label)} overall` : uncapitalize(first.of.metric.label);
  const labels = unique(subjects.flatMap((one) => seriesLabel(one, figure) ?? []));
  const panels = unique(subjects.flatMap((one) => panelLabel(one, figure) ?? []));
  const inPanels = panels.length > 0 ? ` in ${listOf(panels, MAX_NAMES)}` : '';
  const forSeries =
    (figure.series.length > 1 && labels.length > 0 ? ` for ${listOf(labels, MAX_NAMES)}` : '') + inPanels;

  switch (familyOf(is)) {
    case 'pair': {
      const verb = is === 'better' || is === 'worse' ? does : be;
      return [`${subject} ${verb} ${is} than ${standard()} in ${measure}`, () => comparedValues(checks, overall)];
    }
    case 'similar':
      return [
        `${subject} ${be} within ${first.margin?.text} of ${standard()} in ${measure}`,
        () => comparedValues(checks, overall),
      ];
    case 'extreme': {
      const words = is === 'best' || is === 'worst' ? `${does} ${is} in ${measure}` : `${has} the ${is} ${measure}`;
      const gap = (other: Reading): number => Math.abs(valueIn(other) - valueIn(first.of));
      const next = standards.reduce((closest, other) => (gap(other) < gap(closest) ? other : closest));
      const against = (): string =>
        `${roughTexts([first.of, next]).join(' against ')} for ${next.title}, which is next`;
      return [`${subject} ${words}`, () => (subjects.length > 1 ? valueRange(subjects) : against())];
    }
    case 'top':
      return [`${subject} ${be} in the top ${value} in ${measure}`, () => valueRange(subjects)];
    case 'steps': {
      const [from, until] = [first.to ?? first.of, (checks.at(-1) as Check).of];
      const way = `From ${from.point.xTitle} to ${until.point.xTitle}, ${measure} ${is === 'rising' ? 'rises' : 'falls'}`;
      const steps = subjects.length > MAX_STEPS ? [from, until] : [from, ...subjects];
      return [
        `${way} at every step${forSeries}`,
        () => (labels.length > 1 || panels.length > 1 ? comparedValues(checks) : roughTexts(steps).join(' → ')),
      ];
    }
    case 'flat':
      return [
        `At every point${forSeries}, ${measure} is within ${first.margin?.text} of that at ${first.to?.point.xTitle}`,
        () => valueRange([...subjects, ...standards]),
      ];
    case 'limit':
      return [`${subject} ${be} ${is} ${first.limit?.text} in ${measure}`, () => valueRange(subjects)];
  }
}

/** The sentence of a claim that has no words. Where the data does not bear it out, it has no numbers. */
export function ownWords(props: ClaimProps, judgement: Judgement | null, figure: Figure): string {
  if (!judgement) return [props.of ?? props.series ?? 'It', 'is', props.is, props.value].filter(Boolean).join(' ');
  // "Overall" is said once, and not in the title of each side.
  const bare = (reading: Reading): Reading => ({ ...reading, title: reading.title.replace(/ overall$/, '') });
  const checks = props.overall
    ? judgement.checks.map((check) => ({ ...check, of: bare(check.of), to: check.to && bare(check.to) }))
    : judgement.checks;
  const [words, numbers] = sentenceParts(props, checks, figure);
  return judgement.verdict === 'holds' || judgement.verdict === 'unclear' ? `${words} (${numbers()})` : words;
}
