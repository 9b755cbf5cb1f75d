import type { Sample } from '../figure.ts';

/** Something about a sample's rounds that a reader must be told wherever its value is quoted. */
export type Caveat =
  /** `count` of `of` rounds failed or timed out. `reasons` are distinct, and empty where none is given. */
  | { kind: 'failed'; count: number; of: number; reasons: string[] }
  /** So many rounds have no value, though others do, and nothing says why. */
  | { kind: 'missing'; count: number; of: number }
  /** So many rounds are in units that do not convert to the metric's, and are left out. */
  | { kind: 'other-unit'; count: number; of: number; units: string[] }
  /** So many rounds repeat earlier rows to the digit, as when a file was appended twice. */
  | { kind: 'duplicated'; count: number; of: number }
  /** So many rounds are times of zero or less, which is how some tools write a failure. */
  | { kind: 'not-positive'; count: number; of: number };

export const caveatOf = <Kind extends Caveat['kind']>(
  { caveats }: Sample,
  kind: Kind,
): Extract<Caveat, { kind: Kind }> | undefined =>
  caveats.find((caveat): caveat is Extract<Caveat, { kind: Kind }> => caveat.kind === kind);

/** Whether a sample has no value because its rounds failed, and not because nobody measured it. */
export const hasFailed = (sample: Sample): boolean => sample.value === null && !!caveatOf(sample, 'failed');
