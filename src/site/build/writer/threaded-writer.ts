import { Worker } from 'node:worker_threads';
import { Failure } from '../../../base/failure.ts';
import { packageFile } from '../../package-files.ts';
import { type Answer, type Call, CLOSED, type ErrorFields, FREE, type Method, WRITING } from './messages.ts';
import type { Content, SiteSink, SiteWriter, Written } from './site-writer.ts';

const BYTES_IN_A_BATCH = 250_000;
const BYTES_IN_A_CALL = 200;
const MAX_BATCHES_UNDER_WAY = 20;

const errorOf = (fields: ErrorFields): Error =>
  fields.fix ? new Failure(fields.message, fields.fix) : Object.assign(new Error(fields.message), fields);

/** A SiteWriter on a thread of its own, so that the disk and Pagefind do not hold up the rendering. */
export class ThreadedWriter implements SiteSink {
  readonly #lock = new Int32Array(new SharedArrayBuffer(4));
  readonly #worker = new Worker(packageFile('lib/writing-thread.js'), {
    workerData: this.#lock,
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });
  readonly #listeners = new Map<number, (answer: Answer) => void>();
  readonly #underWay: Promise<unknown>[] = [];
  #calls: Call[] = [];
  #bytes = 0;
  #sent = 0;
  #crash: Answer | null = null;

  /** After Ctrl-C the folder is removed while the thread still runs, and a late file would bring it back. */
  readonly #stopWriting = (): void => {
    while (Atomics.compareExchange(this.#lock, 0, FREE, CLOSED) === WRITING) Atomics.wait(this.#lock, 0, WRITING, 1);
  };

  constructor() {
    process.prependListener('exit', this.#stopWriting);
    this.#worker.on('message', ([id, answer]: [number, Answer]) => this.#listeners.get(id)?.(answer));
    this.#worker.on('error', (error) => {
      this.#crash = { error };
      Atomics.store(this.#lock, 0, CLOSED);
      for (const listener of this.#listeners.values()) listener(this.#crash);
    });
  }

  survey(out: string, earlier: Written): Promise<Set<string>> {
    return this.#ask('survey', out, earlier);
  }

  open(folder: string): void {
    this.#tell('open', folder);
  }

  write(path: string, content: Content | null): void {
    this.#tell('write', path, content);
  }

  writePage(path: string, html: string | null, link: string, part: number): void {
    this.#tell('writePage', path, html, link, part);
  }

  endPart(part: number): void {
    this.#tell('endPart', part);
    this.#underWay.push(this.#send());
  }

  async drain(): Promise<void> {
    while (this.#underWay.length > MAX_BATCHES_UNDER_WAY) await this.#underWay.shift();
  }

  async finish(): ReturnType<SiteWriter['finish']> {
    await Promise.all([...this.#underWay, this.#send()]);
    return this.#ask('finish');
  }

  async close(): Promise<void> {
    this.#stopWriting();
    process.off('exit', this.#stopWriting);
    await this.#ask('close').catch(() => {});
    await this.#worker.terminate();
  }

  #tell(method: Method, ...args: unknown[]): void {
    this.#calls.push([method, args]);
    this.#bytes += BYTES_IN_A_CALL + ((args[1] as Content | null)?.length ?? 0);
    if (this.#bytes >= BYTES_IN_A_BATCH) this.#underWay.push(this.#send());
  }

  #ask<Result>(method: Method, ...args: unknown[]): Promise<Result> {
    this.#calls.push([method, args]);
    return this.#send() as Promise<Result>;
  }

  #send(): Promise<unknown> {
    const id = this.#sent++;
    const answered = new Promise((resolve, reject) => {
      const listener = (answer: Answer): void => {
        this.#listeners.delete(id);
        if ('result' in answer) resolve(answer.result);
        else reject(errorOf(answer.error));
      };
      if (this.#crash) listener(this.#crash);
      else this.#listeners.set(id, listener);
    });
    this.#worker.postMessage([id, this.#calls]);
    this.#calls = [];
    this.#bytes = 0;
    // Whoever waits for it meets its failure.
    answered.catch(() => {});
    return answered;
  }
}
