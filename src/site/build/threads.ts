import { availableParallelism } from 'node:os';

/** A thread takes time to start and to warm up, so it needs `enough` work. PERFHUB_THREADS overrules that. */
export function isWorthAThread(work: number, enough: number): boolean {
  const wanted = Number(process.env.PERFHUB_THREADS);
  return wanted >= 1 ? wanted > 1 : work >= enough && availableParallelism() > 1;
}
