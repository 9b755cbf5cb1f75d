import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { PagefindIndex } from 'pagefind';
import { Failure } from '../base/failure.ts';

export const SEARCH_FOLDER = 'pagefind/';

export interface SearchPage {
  /** From the hub's root, with no leading slash. */
  link: string;
  html: string;
}

const PAGES_IN_A_PART = 400;
const MAX_PARTS = 8;
const MARK = ' data-pagefind-body';

const folderOfPart = (part: number): string => (part === 0 ? '' : `part-${part + 1}/`);

// The site has its own search dialog, so Pagefind's interface bundles stay out. Its code comes with the first part.
const isNeeded = (path: string, part: number): boolean =>
  !/^pagefind-(?:highlight|(?:\w+-)?ui)\./.test(path) && (part === 0 || !/^wasm\.|\.js$/.test(path));

/**
 * Deals pages into the parts of the index, which a reader's browser merges. Pagefind holds a whole part in memory, and
 * can only make it anew. The deal is by a hash, so that a word is about as rare in each part and their scores compare.
 */
export function searchParts(routes: string[]): string[][] {
  const count = Math.min(MAX_PARTS, Math.ceil(routes.length / PAGES_IN_A_PART));
  if (count <= 1) return [routes];
  const parts = Array.from({ length: count }, (): string[] => []);
  for (const route of routes) parts[hash('sha256', route, 'buffer').readUInt32BE() % count]?.push(route);
  return parts;
}

/** The file that lists the folders of the parts after the first. */
export const partsFile = (count: number): [path: string, content: Uint8Array] => [
  `${SEARCH_FOLDER}parts.json`,
  Buffer.from(JSON.stringify(Array.from({ length: count - 1 }, (_, part) => folderOfPart(part + 1)))),
];

export const isSearchable = (html: string): boolean => html.includes(MARK);

/** Without a mark there, Pagefind runs the words of neighbouring cells together. */
const CELL_END = /(?<!<t[dh][^<>]*>)<\/t[dh]>/g;

const IGNORED = /<(section|div|ul) [^<>]*?data-pagefind-ignore="true"[^<>]*>/g;

/** Where the element that is open at `start` is closed; -1 if it never is. */
function closingOf(html: string, name: string, start: number): number {
  const tags = new RegExp(`<(/?)${name}[\\s>]`, 'g');
  tags.lastIndex = start;
  let depth = 1;
  for (let tag = tags.exec(html); tag; tag = tags.exec(html)) {
    depth += tag[1] ? -1 : 1;
    if (depth === 0) return tag.index;
  }
  return -1;
}

/** Empties the elements that Pagefind is told to ignore. They are most of a study's markup. */
function withoutIgnored(html: string): string {
  let kept = '';
  let from = 0;
  for (const { 0: tag, 1: name = '', index } of html.matchAll(IGNORED)) {
    if (index < from) continue;
    const end = closingOf(html, name, index + tag.length);
    if (end < 0) break;
    kept += html.slice(from, index + tag.length);
    from = end;
  }
  return kept + html.slice(from);
}

/** A page from its marked body on, without drawings; null if it has no mark. The rest would only cost Pagefind time. */
function searchablePart(html: string): string | null {
  const mark = html.indexOf(MARK);
  if (mark < 0) return null;
  const body = withoutIgnored(html.slice(html.lastIndexOf('<', mark)))
    .replace(/<svg[ >].*?<\/svg>/gs, '')
    .replaceAll('<wbr/>', '')
    .replace(CELL_END, ' · $&');
  return `${/<html[^>]*>/.exec(html)?.[0] ?? '<html>'}<body>${body}`;
}

export const isIndexedAlike = (a: string, b: string): boolean => searchablePart(a) === searchablePart(b);

const failure = (reason: string): Failure =>
  new Failure(
    `Pagefind could not make the search index: ${reason.split('\n')[0]}`,
    'Install perfhub again with its optional dependencies, or name a Pagefind program in PAGEFIND_BINARY_PATH.',
  );

async function answerTo<T extends { errors: string[] }>(request: Promise<T>): Promise<T> {
  const answer = await request.catch((thrown: unknown) => {
    throw failure(thrown instanceof Error ? thrown.message : String(thrown));
  });
  if (answer.errors[0] !== undefined) throw failure(answer.errors[0]);
  return answer;
}

// All parts share one Pagefind process.
let openParts = 0;

async function startIndex(): Promise<PagefindIndex> {
  const { createIndex } = await import('pagefind');
  // With _ as a letter, a setting such as max_size is found as typed, and by its parts too.
  const { index } = await answerTo(createIndex({ includeCharacters: '_' }));
  if (!index) throw failure('it did not start.');
  return index;
}

/** One part of the search index. Pagefind works on each page while the next is made. */
export class SearchPart {
  readonly #index = startIndex();
  readonly #added: Promise<unknown>[] = [];
  #isOpen = true;

  constructor(private readonly number: number) {
    openParts++;
    this.#expect(this.#index);
  }

  /** Pages are numbered as they come, so the same order gives the same bytes. */
  add({ link, html }: SearchPage): void {
    const content = searchablePart(html);
    if (content !== null)
      this.#expect(this.#index.then((index) => answerTo(index.addHTMLFile({ url: `/${link}`, content }))));
  }

  /** Its files, by path from the hub's root. */
  async files(): Promise<Map<string, Uint8Array>> {
    const finishing = this.#index.then(async (index) => {
      const { files } = await answerTo(index.getFiles());
      if (openParts > 1) await index.deleteIndex();
      return files;
    });
    const [files] = await Promise.all([finishing, ...this.#added.splice(0)]).finally(() => this.close());
    const folder = SEARCH_FOLDER + folderOfPart(this.number);
    return new Map(
      files
        .filter(({ path }) => isNeeded(path, this.number))
        .map(({ path, content }) => [folder + path.replaceAll('\\', '/'), content]),
    );
  }

  async close(): Promise<void> {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    const { close } = await import('pagefind');
    if (--openParts === 0) await close();
  }

  /** A failure is met in `files`, and must not count as unhandled before that. */
  #expect(request: Promise<unknown>): void {
    request.catch(() => {});
    this.#added.push(request);
  }
}

/** The files of a search index in one part. */
export async function searchIndex(pages: AsyncIterable<SearchPage>): Promise<Map<string, Uint8Array>> {
  const part = new SearchPart(0);
  try {
    for await (const page of pages) {
      part.add(page);
      await setImmediate();
    }
    return new Map([...(await part.files()), partsFile(1)]);
  } finally {
    await part.close();
  }
}
