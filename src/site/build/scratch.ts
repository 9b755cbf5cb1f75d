import { constants } from 'node:os';
import { discard } from './permissions.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `work`, then removes `folder`: also after a failure, an exit or Ctrl-C. */
export async function withScratch<T>(folder: string, work: (folder: string) => Promise<T>): Promise<T> {
  const remove = (): void => discard(folder);
  const exit = (signal: NodeJS.Signals): never => process.exit(128 + constants.signals[signal]);
  process.on('exit', remove);
  for (const signal of SIGNALS) process.on(signal, exit);
  try {
    return await work(folder);
  } finally {
    remove();
    process.off('exit', remove);
    for (const signal of SIGNALS) process.off(signal, exit);
  }
}
