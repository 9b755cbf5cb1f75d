import { seededRandom, shuffled } from '../../stats/random.ts';
import type { Job } from './plan.ts';

export interface Round {
  /** `Warm-up 1 of 1` or `Round 3 of 7`. */
  title: string;
  isKept: boolean;
  jobs: Job[];
}

/** Each round has every job once, in an order of its own, so that drift in the machine favours none of them. */
export function schedule(jobs: Job[], warmup: number, rounds: number, seed: number): Round[] {
  const random = seededRandom(seed);
  return Array.from({ length: warmup + rounds }, (_, index) =>
    index < warmup
      ? { title: `Warm-up ${index + 1} of ${warmup}`, isKept: false, jobs }
      : { title: `Round ${index - warmup + 1} of ${rounds}`, isKept: true, jobs: shuffled(jobs, random) },
  );
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Estimates the time left from what each job took last, and from their mean for one that has yet to run. */
export class Countdown {
  private readonly took = new Map<Job, number>();
  private readonly left = new Map<Job, number>();

  constructor(rounds: readonly Round[]) {
    for (const job of rounds[0]?.jobs ?? []) this.left.set(job, rounds.length);
  }

  record(job: Job, seconds: number): void {
    this.took.set(job, seconds);
    this.left.set(job, (this.left.get(job) ?? 1) - 1);
  }

  /** `, about 3 min left`; nothing until a job has run. */
  suffix(): string {
    if (this.took.size === 0) return '';
    const mean = [...this.took.values()].reduce((sum, seconds) => sum + seconds) / this.took.size;
    const seconds = [...this.left].reduce((sum, [job, count]) => sum + count * (this.took.get(job) ?? mean), 0);
    return `, about ${duration(seconds)} left`;
  }
}
