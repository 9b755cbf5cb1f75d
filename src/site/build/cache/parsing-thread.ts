// Parses pages from the end of the list, until it meets the main thread.
import { workerData } from 'node:worker_threads';
import { attempt } from '../../../base/diagnostics.ts';
import { readText } from '../../../load/files.ts';
import { parsePage } from '../../../load/page.ts';
import { type ParsingJob, packed, pageKey } from './packed-pages.ts';

const { root, addresses, port, reached } = workerData as ParsingJob;
for (const [index, address] of [...addresses.entries()].reverse()) {
  if (index < Atomics.load(reached, 0)) break;
  const text = attempt([], () => readText(root, address.file));
  if (text === null) continue;
  const bytes = packed(parsePage(address, text));
  if (bytes) port.postMessage([pageKey(address, text), bytes]);
}
