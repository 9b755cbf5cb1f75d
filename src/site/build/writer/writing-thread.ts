// Runs a SiteWriter for the main thread.
import { parentPort, workerData } from 'node:worker_threads';
import { type Answer, type Call, FREE, WRITING } from './messages.ts';
import { SiteWriter } from './site-writer.ts';

const lock = workerData as Int32Array;

const writer = new SiteWriter((write) => {
  if (Atomics.compareExchange(lock, 0, FREE, WRITING) !== FREE) return;
  try {
    write();
  } finally {
    Atomics.store(lock, 0, FREE);
  }
});

async function answerTo(calls: Call[]): Promise<Answer> {
  try {
    return { result: await calls.map(([method, args]) => Reflect.apply(writer[method], writer, args)).at(-1) };
  } catch (thrown) {
    const error = thrown as Error;
    return { error: { ...error, message: error.message, stack: error.stack } };
  }
}

parentPort?.on('message', async ([id, calls]: [number, Call[]]) =>
  parentPort?.postMessage([id, await answerTo(calls)]),
);
