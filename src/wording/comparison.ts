import { alignedTo, intervalOfRatio } from '../analysis/compare.ts';
import { hasFailed } from '../analysis/data/caveat.ts';
import { roughTexts } from '../analysis/display.ts';
import type { Comparison, Reading } from '../analysis/figure.ts';
import { formatP, formatPercent, formatRatio } from '../base/format.ts';
import { listOf } from '../base/text.ts';
import { roundsCaveats, runsCaveat } from './caveats.ts';
import { ratioRangeText } from './spread.ts';

/** From here up a difference reads best as a ratio, and under it as a percentage. */
const RATIO_FROM = 1.5;

/** The cases that a comparison falls into. Each has one sentence, so no number can land in the wrong words. */
type Finding =
  | { kind: 'unmeasured'; missing: Reading[] }
  | { kind: 'tie' }
  | { kind: 'no-ratio'; why: 'from zero' | 'across signs' | 'this large' }
  | { kind: 'zero' }
  | { kind: 'further-below-zero' }
  | { kind: 'times'; ratio: number }
  | { kind: 'percent'; share: number; direction: 'higher' | 'lower' };

function findingOf({ of, to, ratio }: Comparison): Finding {
  const [a, b] = [of.sample.value, alignedTo(of, to).value];
  if (a === null || b === null)
    return { kind: 'unmeasured', missing: [of, to].filter(({ sample }) => sample.value === null) };
  if (a === b || ratio === 1) return { kind: 'tie' };
  if (b === 0) return { kind: 'no-ratio', why: 'from zero' };
  if (ratio === null) return { kind: 'no-ratio', why: Math.sign(a) === -Math.sign(b) ? 'across signs' : 'this large' };
  if (a === 0) return { kind: 'zero' };
  // "Twice" a negative value is a lower one, and "100% lower" would read as zero.
  if (ratio >= RATIO_FROM) return b > 0 ? { kind: 'times', ratio } : { kind: 'further-below-zero' };
  return { kind: 'percent', share: Math.abs(ratio - 1), direction: a > b ? 'higher' : 'lower' };
}

/** `about 7%`, and words where rounding would give 0% or 100%. */
function percentPhrase(share: number): string {
  if (share < 0.005) return 'less than 1%';
  return share >= 0.995 ? 'more than 99%' : `about ${formatPercent(share)}`;
}

/** `about 1.8× sync`. A name that starts with a digit would run into the ratio. */
const timesPhrase = (ratio: number, name: string): string =>
  `about ${formatRatio(ratio)} ${/^\d/.test(name) ? 'that of ' : ''}${name}`;

/** A ratio of positive values, as in `about 1.8× sync` or `about 7% lower than sync`. */
export function ratioPhrase(ratio: number, name: string): string {
  if (ratio >= RATIO_FROM) return timesPhrase(ratio, name);
  if (Math.abs(ratio - 1) < 1e-12) return `level with ${name}`;
  return `${percentPhrase(Math.abs(ratio - 1))} ${ratio > 1 ? 'higher' : 'lower'} than ${name}`;
}

function noiseTail(comparison: Comparison): string {
  const { noise, p, of, to, ratio } = comparison;
  if (noise === 'unclear') {
    return p === null
      ? ', but their ranges overlap, so the difference is within noise'
      : `, but the difference is within noise (${formatP(p)})`;
  }
  if (p === null) return '';
  const interval = ratio === null ? null : intervalOfRatio(of, to);
  const likely = interval ? `; 95% interval of the ratio ${ratioRangeText(interval)}` : '';
  return `, clear of noise (${formatP(p)}${likely})`;
}

function sentenceOf(comparison: Comparison): string {
  const { of, to, noise } = comparison;
  const [a = '', b = ''] = roughTexts([of, to]);
  const finding = findingOf(comparison);
  const caveats = [...roundsCaveats([of, to]), ...runsCaveat([of, to])];
  const values = `(${[`${a} vs ${b}`, ...caveats].join('; ')})${noiseTail(comparison)}.`;
  switch (finding.kind) {
    case 'unmeasured': {
      const names = listOf(finding.missing.map(({ title }) => title));
      const other = finding.missing.length === 1 && of.sample.value !== null ? ` with ${of.title} (${a})` : '';
      const haveFailed = finding.missing.every(({ sample }) => hasFailed(sample));
      return `${names} ${haveFailed ? 'failed' : `${finding.missing.length === 1 ? 'was' : 'were'} not measured`}, so there is nothing to compare${other}.`;
    }
    case 'tie':
      return noise === 'unknown'
        ? `${of.title} and ${to.title} both measured ${a}.`
        : `${of.title} and ${to.title} both have a median of ${a}: any difference is within noise.`;
    case 'no-ratio': {
      const [from, until] = [b, a].map((text) => text.replace(/^(~|≈ )/, ''));
      const change = finding.why === 'from zero' ? `0 to ${until}` : `${from} to ${until}`;
      return `From ${to.title} to ${of.title} the value goes from ${change}${noiseTail(comparison)}. There is no ratio ${finding.why}.`;
    }
    case 'zero':
      return `${of.title} is zero where ${to.title} is not ${values}`;
    case 'further-below-zero':
      return `${of.title} is further below zero than ${to.title} ${values}`;
    case 'times':
      return `${of.title} is ${timesPhrase(finding.ratio, to.title)} ${values}`;
    case 'percent':
      return `${of.title} is ${percentPhrase(finding.share)} ${finding.direction} than ${to.title} ${values}`;
  }
}

/** One point against its baseline, as a sentence. A series that both sides share is named once. */
export function comparisonSentence(comparison: Comparison, seriesLabel: string | null = null): string {
  const { of, to } = comparison;
  if (seriesLabel === null || of.point.series !== to.point.series || of.point.facet !== null)
    return sentenceOf(comparison);
  const bare = (reading: Reading): Reading => ({ ...reading, title: reading.point.xTitle });
  return `${seriesLabel}: ${sentenceOf({ ...comparison, of: bare(of), to: bare(to) })}`;
}
