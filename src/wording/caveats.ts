import { readingsIn } from '../analysis/claims/explain.ts';
import { caveatText } from '../analysis/data/caveat.ts';
import { isLossy, LOSS, lossColumns } from '../analysis/data/loss.ts';
import type { Claim, Quote } from '../analysis/evaluation.ts';
import type { Figure, Point, Reading, Sample } from '../analysis/figure.ts';
import { unique, uniqueBy } from '../base/collections.ts';
import { formatPercent } from '../base/format.ts';
import { countOf, listOf } from '../base/text.ts';
import { differencesAmong } from '../model/dataset.ts';
import { confoundedCaveat } from './confounders.ts';

/** `98%`, or `95–99%` for several points. */
function lostText(points: Pick<Point, 'loss'>[]): string {
  const [low, ...rest] = unique(
    points
      .map(({ loss }) => loss ?? 0)
      .sort((a, b) => a - b)
      .map(formatPercent),
  );
  return rest.length === 0 ? (low ?? '') : `${low?.replace('%', '')}–${rest.at(-1)}`;
}

const joined = (caveats: string[]): string | null => caveats.join('; ') || null;

const MAX_NAMED = 3;

/** What is wrong with a sample's rounds. One with no value shows that in its place. */
const caveatsOn = ({ value, caveats }: Sample): string[] => (value === null ? [] : caveats.map(caveatText));

/** The note beside a value in a chart or a table. `beside` are the other values in its row. */
export const pointNote = (
  point: Pick<Point, 'loss'> & { sample?: Sample },
  beside: readonly Sample[] = [],
): string | null =>
  joined([
    ...(isLossy(point) ? [`${lostText([point])} lost`] : []),
    ...unique([point.sample ?? [], beside].flat().flatMap(caveatsOn)),
  ]);

/** The same without the reasons of failures, which would crowd a chart. */
export const briefNote = ({ loss, sample }: Pick<Point, 'loss' | 'sample'>): string | null =>
  pointNote({
    loss,
    sample: {
      ...sample,
      caveats: sample.caveats.map((one) => (one.kind === 'failed' ? { ...one, reasons: [] } : one)),
    },
  });

/** The caveats on the rounds of some readings, each with its point's title where `isNamed`. */
export function roundsCaveats(readings: Pick<Reading, 'title' | 'sample'>[], isNamed = readings.length > 1): string[] {
  const flawed = uniqueBy(
    readings.filter(({ sample }) => sample.caveats.length > 0),
    ({ title }) => title,
  );
  const texts = flawed.slice(0, MAX_NAMED).map(({ title, sample }) => {
    const own = sample.caveats.map(caveatText).join(', ');
    return isNamed ? `${title}${own.startsWith('failed') ? '' : ':'} ${own}` : own;
  });
  const rest = flawed.length - texts.length;
  return rest > 0 ? [...texts, `${countOf(rest, 'more has', 'more have')} caveats`] : texts;
}

function lossSentence(points: Point[]): string | null {
  const lossy = unique(points).filter(isLossy);
  if (lossy.length === 0) return null;
  const [its, value] = lossy.length === 1 ? ['its', 'value'] : ['their', 'values'];
  return `Caution: ${listOf(unique(lossy.map(({ title }) => title)), 4)} lost ${lostText(lossy)} of ${its} requests, so read ${its} ${value} with care.`;
}

/** Whole sentences on the points that lost requests or have flawed rounds, or null if none has. */
export function cautionSentence(points: Point[]): string | null {
  const rounds = joined(roundsCaveats(points, true));
  return (
    [lossSentence(points), rounds && `Not every measurement is sound (${rounds}).`].filter(Boolean).join(' ') || null
  );
}

/** The points whose loss a reader must be told of. A number about the loss itself needs no such caveat. */
function lossyPoints(figure: Figure, readings: Reading[]): Point[] {
  const { lost, of } = lossColumns(figure.data) ?? {};
  const others = readings.filter(({ metric }) => metric !== LOSS && metric.name !== lost && metric.name !== of);
  return unique(others.map(({ point }) => point)).filter(isLossy);
}

function lossCaveat(lossy: Point[], isNamed: boolean): string[] {
  const [first] = lossy;
  if (!first) return [];
  return [
    isNamed && lossy.length === 1
      ? `${first.title} lost ${lostText(lossy)} of its requests`
      : `${lostText(lossy)} of requests lost`,
  ];
}

/** Says so where the readings come from runs that do not compare. */
export function runsCaveat(readings: Reading[]): string[] {
  const differences = differencesAmong(readings.map(({ point }) => point.view.run));
  return differences.length > 0 ? [`the runs differ in ${listOf(differences)}`] : [];
}

/** Says so where a score lacks some tests, or two scores do not rest on the same ones. */
function testsCaveat(readings: Reading[]): string[] {
  const [first, ...others] = readings.flatMap(({ sample }) => (sample.byTest ? [sample.byTest] : []));
  if (!first) return [];
  const count = first.filter((value) => !Number.isNaN(value)).length;
  if (others.length === 0) return count < first.length ? [`with results on ${count} of ${first.length} tests`] : [];
  const differ = others.some((other) => other.some((value, test) => Number.isNaN(value) !== Number.isNaN(first[test])));
  return differ ? ['not with results on the same tests'] : [];
}

const THIN = 'few samples';

/** What must be said beside a quoted number. Inside a claim, noise is the claim's to mark. */
export function quoteCaveat({ figure, readings, noise, isMarked, caveat }: Quote): string | null {
  return joined([
    ...(caveat ? [caveat] : []),
    ...lossCaveat(lossyPoints(figure, readings), readings.length > 1),
    ...roundsCaveats(readings),
    ...testsCaveat(readings),
    ...(readings.some(({ isThin }) => isThin) ? [THIN] : []),
    ...runsCaveat(readings),
    ...confoundedCaveat(figure, [readings]),
    ...(noise === 'unclear' && !isMarked ? ['within noise'] : []),
  ]);
}

/** What must be said beside a claim, and that the numbers inside it do not say already. */
export function claimCaveat({ figure, checks, quotes }: Omit<Claim, 'page'>): string | null {
  const readings = checks.flatMap(readingsIn);
  const said = new Set(quotes.flatMap((quote) => lossyPoints(quote.figure, quote.readings)));
  const quoted = new Set(quotes.flatMap((quote) => quote.readings.map(({ title }) => title)));
  const isThinSaid = quotes.some((quote) => quote.readings.some(({ isThin }) => isThin));
  return joined([
    ...lossCaveat(
      lossyPoints(figure, readings).filter((point) => !said.has(point)),
      checks.some(({ to }) => to),
    ),
    ...roundsCaveats(
      readings.filter(({ title }) => !quoted.has(title)),
      checks.some(({ to }) => to),
    ),
    ...(readings.some(({ isThin }) => isThin) && !isThinSaid ? [THIN] : []),
    ...(quotes.some((quote) => confoundedCaveat(quote.figure, [quote.readings]).length > 0)
      ? []
      : confoundedCaveat(figure, checks.map(readingsIn))),
    ...(quotes.some((quote) => runsCaveat(quote.readings).length > 0)
      ? []
      : unique(checks.flatMap((check) => runsCaveat(readingsIn(check))))),
  ]);
}
