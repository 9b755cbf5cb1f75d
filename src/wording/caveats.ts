import { readingsIn } from '../analysis/claims/explain.ts';
import { isLossy, LOSS, lossColumns } from '../analysis/data/loss.ts';
import type { Claim, Quote } from '../analysis/evaluation.ts';
import type { Figure, Point, Reading } from '../analysis/figure.ts';
import { unique } from '../base/collections.ts';
import { formatPercent } from '../base/format.ts';
import { listOf } from '../base/text.ts';
import { differencesAmong } from '../model/dataset.ts';

/** `98%`, or `95–99%` for several points. */
function lostShare(points: Pick<Point, 'loss'>[]): string {
  const [low, ...rest] = unique(
    points
      .map(({ loss }) => loss ?? 0)
      .sort((a, b) => a - b)
      .map(formatPercent),
  );
  return rest.length === 0 ? (low ?? '') : `${low?.replace('%', '')}–${rest.at(-1)}`;
}

/** The note beside a value in a chart or a table. */
export const lossNote = (point: Pick<Point, 'loss'>): string | null =>
  isLossy(point) ? `${lostShare([point])} lost` : null;

/** A whole sentence on the points that lost requests, or null if none did. */
export function lossSentence(points: Point[]): string | null {
  const lossy = unique(points).filter(isLossy);
  if (lossy.length === 0) return null;
  const [its, value] = lossy.length === 1 ? ['its', 'value'] : ['their', 'values'];
  return `Caution: ${listOf(unique(lossy.map(({ title }) => title)), 4)} lost ${lostShare(lossy)} of ${its} requests, so read ${its} ${value} with care.`;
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
      ? `${first.title} lost ${lostShare(lossy)} of its requests`
      : `${lostShare(lossy)} of requests lost`,
  ];
}

/** Says so where the readings come from runs that do not compare. */
export function runsCaveat(readings: Reading[]): string[] {
  const differences = differencesAmong(readings.map(({ point }) => point.view.run));
  return differences.length > 0 ? [`the runs differ in ${listOf(differences)}`] : [];
}

const THIN = 'few samples';
const joined = (caveats: string[]): string | null => caveats.join('; ') || null;

/** What must be said beside a quoted number. Inside a claim, noise is the claim's to mark. */
export function quoteCaveat({ figure, readings, noise, isMarked }: Quote): string | null {
  return joined([
    ...lossCaveat(lossyPoints(figure, readings), readings.length > 1),
    ...(readings.some(({ isThin }) => isThin) ? [THIN] : []),
    ...runsCaveat(readings),
    ...(noise === 'unclear' && !isMarked ? ['within noise'] : []),
  ]);
}

/** What must be said beside a claim, and that the numbers inside it do not say already. */
export function claimCaveat({ figure, checks, quotes }: Omit<Claim, 'page'>): string | null {
  const readings = checks.flatMap(readingsIn);
  const said = new Set(quotes.flatMap((quote) => lossyPoints(quote.figure, quote.readings)));
  const isThinSaid = quotes.some((quote) => quote.readings.some(({ isThin }) => isThin));
  return joined([
    ...lossCaveat(
      lossyPoints(figure, readings).filter((point) => !said.has(point)),
      checks.some(({ to }) => to),
    ),
    ...(readings.some(({ isThin }) => isThin) && !isThinSaid ? [THIN] : []),
    ...(quotes.some((quote) => runsCaveat(quote.readings).length > 0)
      ? []
      : unique(checks.flatMap((check) => runsCaveat(readingsIn(check))))),
  ]);
}
