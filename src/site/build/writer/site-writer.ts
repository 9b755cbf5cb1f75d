import { constants, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isIndexedAlike, isSearchable, SearchPart } from '../../search.ts';
import { digestOf } from '../cache/digest.ts';
import { fileWriter } from '../write-files.ts';

export type Content = string | Uint8Array;

/** Takes the files of a site. Null stands for the content that the out folder has already. */
export interface SiteSink {
  write(path: string, content: Content | null): void;
  /** A page also goes into a part of the search index. */
  writePage(path: string, html: string | null, link: string, part: number): void;
  endPart(part: number): void;
  /** Waits until there is room for more. */
  drain?(): Promise<void>;
}

interface IndexedPart {
  /** The paths of its pages, in order. */
  pages: string[];
  /** The paths of the index's own files. */
  files: string[];
}

/** What a build has put into the out folder. */
export interface Written {
  digests: Map<string, string>;
  parts: IndexedPart[];
}

interface OpenPart extends IndexedPart {
  /** Started only once its pages differ from last time. */
  index: SearchPart | null;
  /** The pages that it has yet to be given. */
  waiting: { path: string; link: string }[];
}

/** Writes the files of a site that differ from those in the out folder, and indexes the parts that have changed. */
export class SiteWriter implements SiteSink {
  #out = '';
  #earlier: Written = { digests: new Map(), parts: [] };
  #intact = new Set<string>();
  #write: ReturnType<typeof fileWriter> = () => {};
  readonly #digests = new Map<string, string>();
  readonly #kept = new Set<string>();
  readonly #parts: OpenPart[] = [];
  readonly #indexFiles = new Set<string>();
  readonly #indexing: Promise<void>[] = [];
  #indexed = new Set<string>();

  /** `guard` runs each write, and may hold it back. */
  constructor(private readonly guard = (write: () => void): void => write()) {}

  /** Takes what the last build wrote into `out`, and returns the files that are still as they were. */
  survey(out: string, earlier: Written): Set<string> {
    this.#out = out;
    this.#earlier = earlier;
    this.#indexed = new Set(earlier.parts.flatMap(({ pages }) => pages));
    for (const [path, digest] of earlier.digests) {
      try {
        if (digestOf(this.#readEarlier(path)) === digest) this.#intact.add(path);
      } catch {
        // It is gone, and will be written again.
      }
    }
    return this.#intact;
  }

  /** Names the empty folder, or the function, that takes the new files. */
  open(target: string | ReturnType<typeof fileWriter>): void {
    const write = typeof target === 'string' ? fileWriter(target) : target;
    this.#write = (path, content) => this.guard(() => write(path, content));
  }

  write(path: string, content: Content | null): void {
    // The index wins over a file of the hub's, whichever comes first.
    if (!this.#indexFiles.has(path)) this.#put(path, content);
  }

  writePage(path: string, html: string | null, link: string, number: number): void {
    this.write(path, html);
    if (!(html === null ? this.#indexed.has(path) : isSearchable(html))) return;
    const part = this.#part(number);
    const isInPlace = !part.index && this.#earlier.parts[number]?.pages[part.pages.length] === path;
    part.pages.push(path);
    if (isInPlace && this.#isIndexedAsBefore(path, html)) part.waiting.push({ path, link });
    else this.#indexOf(part, number).add({ link, html: html ?? this.#readEarlier(path).toString() });
  }

  endPart(number: number): void {
    const part = this.#part(number);
    const before = this.#earlier.parts[number];
    const put = (path: string, content: Content | null): void => {
      part.files.push(path);
      this.#indexFiles.add(path);
      this.#put(path, content);
    };
    if (
      !part.index &&
      before?.pages.length === part.pages.length &&
      before.files.every((path) => this.#intact.has(path))
    ) {
      for (const path of before.files) put(path, null);
      return;
    }
    const indexing = this.#indexOf(part, number)
      .files()
      .then((files) => {
        for (const [path, content] of files) put(path, content);
      });
    // Its failure is met in `finish`.
    indexing.catch(() => {});
    this.#indexing.push(indexing);
  }

  /** What the site consists of, and which of its files stay in the out folder as they are. */
  async finish(): Promise<Written & { kept: Set<string> }> {
    await Promise.all(this.#indexing);
    return {
      digests: this.#digests,
      parts: this.#parts.map(({ pages, files }) => ({ pages, files })),
      kept: this.#kept,
    };
  }

  /** Writes nothing more, whatever Pagefind still sends. */
  async close(): Promise<void> {
    this.#write = () => {};
    await Promise.all(this.#parts.map(({ index }) => index?.close()));
  }

  #isIndexedAsBefore(path: string, html: string | null): boolean {
    if (html === null || this.#kept.has(path)) return true;
    return this.#intact.has(path) && isIndexedAlike(html, this.#readEarlier(path).toString());
  }

  #readEarlier(path: string): Buffer {
    const flag = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
    return readFileSync(join(this.#out, path), { flag: flag as unknown as string });
  }

  #put(path: string, content: Content | null): void {
    const before = this.#intact.has(path) ? this.#earlier.digests.get(path) : undefined;
    const digest = content === null ? before : digestOf(content);
    if (digest === undefined) throw new Error(`${path} is not in the out folder.`);
    const isWritten = this.#digests.has(path) && !this.#kept.delete(path);
    this.#digests.set(path, digest);
    if (digest === before && !isWritten) this.#kept.add(path);
    else this.#write(path, content ?? this.#readEarlier(path));
  }

  #part(number: number): OpenPart {
    this.#parts[number] ??= { pages: [], files: [], index: null, waiting: [] };
    return this.#parts[number];
  }

  #indexOf(part: OpenPart, number: number): SearchPart {
    part.index ??= new SearchPart(number);
    for (const { path, link } of part.waiting.splice(0))
      part.index.add({ link, html: this.#readEarlier(path).toString() });
    return part.index;
  }
}
