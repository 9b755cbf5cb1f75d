/** How much a value must change to count. As in a claim, `5%` is |now − before| / |before| and `1.5x` is larger / smaller. */
export interface Threshold {
  text: string;
  kind: 'share' | 'times';
  size: number;
}

export const DEFAULT_THRESHOLD: Threshold = { text: '5%', kind: 'share', size: 0.05 };

/** Null for anything else: a bare `0.5` could be half a percent or a half. */
export function readThreshold(typed: string): Threshold | null {
  const [, digits, sign] = /^(\d+(?:\.\d+)?|\.\d+)\s*([%x×]?)$/i.exec(typed.trim()) ?? [];
  const size = Number(digits);
  if (sign === '%' || (size === 0 && !sign)) return { text: `${size}%`, kind: 'share', size: size / 100 };
  return sign && size >= 1 ? { text: `${size}×`, kind: 'times', size } : null;
}

/** Keeps a change of exactly the threshold from passing it by its last binary digit. */
const DUST = 1e-12;

export function exceeds({ kind, size }: Threshold, before: number, now: number): boolean {
  if (before === now) return false;
  if (before === 0 || before * now < 0) return true;
  const ratio = now / before;
  return (kind === 'share' ? Math.abs(ratio - 1) : Math.max(ratio, 1 / ratio)) > size + DUST;
}

/** The threshold as larger over smaller, for a value that rises or for one that falls. */
export function factorOf({ kind, size }: Threshold, rises: boolean): number {
  if (kind === 'times') return size;
  return rises ? 1 + size : 1 / Math.max(0, 1 - size);
}
