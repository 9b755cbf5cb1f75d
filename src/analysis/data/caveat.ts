import { groupBy, unique } from '../../base/collections.ts';
import { listOf, shorten } from '../../base/text.ts';
import type { Sample } from '../figure.ts';

/** Something about a sample's rounds that a reader must be told wherever its value is quoted. */
export type Caveat =
  /** `count` of `of` rounds failed or timed out. `reasons` are distinct, and empty where none is given. */
  | { kind: 'failed'; count: number; of: number; reasons: string[]; areRequests?: boolean }
  /** So many rounds have no value, though others do, and nothing says why. */
  | { kind: 'missing'; count: number; of: number; areRequests?: boolean }
  /** So many rounds are in units that do not convert to the metric's, and are left out. */
  | { kind: 'other-unit'; count: number; of: number; units: string[] }
  /** So many rounds repeat earlier rows to the digit, as when a file was appended twice. */
  | { kind: 'duplicated'; count: number; of: number }
  /** So many rounds are times of zero or less, which is how some tools write a failure. */
  | { kind: 'not-positive'; count: number; of: number }
  /** It sums up only `count` of `of` points, since the others lack a value on one side. */
  | { kind: 'partial'; count: number; of: number };

export const caveatOf = <Kind extends Caveat['kind']>(
  { caveats }: Sample,
  kind: Kind,
): Extract<Caveat, { kind: Kind }> | undefined =>
  caveats.find((caveat): caveat is Extract<Caveat, { kind: Kind }> => caveat.kind === kind);

/** Whether a sample has no value because its rounds failed, and not because nobody measured it. */
export const hasFailed = (sample: Sample): boolean => sample.value === null && !!caveatOf(sample, 'failed');

/** ` [failed: timeout]`, to follow a name in a message; else empty. */
export const failureNote = (sample: Sample): string => (hasFailed(sample) ? ` ${sample.placeholder}` : '');

/** Whether a sample may be named the best. A time of zero or less is more often a failure than a record. */
export const canWin = (sample: Sample): boolean =>
  sample.value !== null && (sample.value > 0 || !caveatOf(sample, 'not-positive'));

/** The caveats of a value that is computed from `samples`: those of one kind added up, out of all their rounds. */
export function mergedCaveats(samples: readonly Sample[]): Caveat[] {
  const flawed = samples.filter(({ caveats }) => caveats.length > 0);
  if (flawed.length === 0) return [];
  const of = samples.reduce((sum, { caveats, n }) => sum + (caveats[0]?.of ?? n ?? 1), 0);
  const byKind = groupBy(
    flawed.flatMap(({ caveats }) => caveats),
    ({ kind }) => kind,
  );
  return [...byKind.values()].map((same) => ({
    ...(same[0] as Caveat),
    count: same.reduce((sum, { count }) => sum + count, 0),
    of,
    ...(same[0]?.kind === 'failed' && {
      reasons: unique(same.flatMap((one) => ('reasons' in one ? one.reasons : []))),
    }),
  }));
}

const MAX_REASONS = 60;

/** Why rounds failed, in a few words on one line; empty where nothing says. */
export const reasonsText = (reasons: readonly string[]): string =>
  shorten(listOf(reasons, 2).replace(/\s+/g, ' '), MAX_REASONS);

/** A caveat as it stands beside a value: `8 of 10 rounds failed: timeout`. */
export function caveatText(caveat: Caveat): string {
  const { count, of } = caveat;
  const rounds =
    of === 1 ? '' : `${count} of ${of} ${'areRequests' in caveat && caveat.areRequests ? 'requests' : 'rounds'} `;
  switch (caveat.kind) {
    case 'failed':
      return `${rounds}failed${caveat.reasons.length > 0 ? `: ${reasonsText(caveat.reasons)}` : ''}`;
    case 'missing':
      return `${rounds}not measured`;
    case 'other-unit':
      return `${rounds}in ${listOf(caveat.units, 2)}, and left out`;
    case 'duplicated':
      return `${rounds}${count === 1 ? 'repeats an earlier row' : 'repeat earlier rows'}`;
    case 'not-positive':
      return `${rounds}timed at zero or less`;
    case 'partial':
      return `on ${count} of ${of} points`;
  }
}
