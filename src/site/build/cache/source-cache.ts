import { deserialize } from 'node:v8';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { SourceStore } from '../../../load/cache.ts';
import type { PageAddress, ParsedPage } from '../../../load/page.ts';
import { packageFile } from '../../package-files.ts';
import { tuneForPages } from '../engine-flags.ts';
import { isWorthAThread } from '../threads.ts';
import type { CacheFile } from './cache-file.ts';
import { digestOf } from './digest.ts';
import { type PackedPages, type ParsingJob, packed, pageKey } from './packed-pages.ts';

const PAGES_FOR_A_THREAD = 250;

/** Spares the loader the pages that an earlier build or a second thread has parsed, and notes each table's digest. */
export class SourceCache implements SourceStore {
  readonly tables = new Map<string, string>();
  #known: PackedPages;
  #used: PackedPages = new Map();
  #isChanged = false;
  #thread: { worker: Worker; results: MessageChannel['port1']; reached: Int32Array } | null = null;

  constructor(private readonly file: CacheFile<PackedPages> | null) {
    this.#known = file?.read() ?? new Map();
  }

  expectPages(root: string, addresses: PageAddress[]): void {
    tuneForPages(addresses.length);
    if (!isWorthAThread(addresses.length - this.#known.size, PAGES_FOR_A_THREAD)) return;
    const { port1: results, port2: port } = new MessageChannel();
    const job: ParsingJob = { root, addresses, port, reached: new Int32Array(new SharedArrayBuffer(4)) };
    const worker = new Worker(packageFile('lib/parsing-thread.js'), { workerData: job, transferList: [port] });
    // Whatever it leaves undone is parsed here.
    worker.on('error', () => {}).unref();
    this.#thread = { worker, results, reached: job.reached };
    this.#isChanged = true;
  }

  page(address: PageAddress, text: string, parse: () => ParsedPage): ParsedPage {
    this.#receive();
    const key = pageKey(address, text);
    const known = this.#known.get(key);
    const parsed = known ? deserialize(known) : parse();
    const bytes = known ?? (this.file && packed(parsed));
    if (bytes) this.#used.set(key, bytes);
    this.#isChanged ||= !known;
    return parsed;
  }

  noteTable(file: string, bytes: Uint8Array, settings: string): void {
    if (this.file) this.tables.set(file, digestOf(bytes) + settings);
  }

  /** Saves the pages, and lets go of them. */
  close(): void {
    this.#thread?.results.close();
    this.#thread?.worker.terminate();
    if (this.#isChanged) this.file?.write(this.#used);
    this.#known.clear();
    this.#used.clear();
  }

  #receive(): void {
    if (!this.#thread) return;
    const { results, reached } = this.#thread;
    Atomics.add(reached, 0, 1);
    for (let next = receiveMessageOnPort(results); next; next = receiveMessageOnPort(results))
      this.#known.set(...(next.message as [string, Uint8Array]));
  }
}
