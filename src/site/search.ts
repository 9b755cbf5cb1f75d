import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { close, createIndex } from 'pagefind';
import { Failure } from '../base/failure.ts';
import { filesIn } from './build/manifest.ts';
import { fileWriter } from './build/write-files.ts';

export const SEARCH_FOLDER = 'pagefind/';

export interface SearchPage {
  /** From the hub's root, with no leading slash. */
  link: string;
  html: string;
}

// The site has its own search dialog, so Pagefind's interface bundles stay out.
const isNeeded = (path: string): boolean => !/^pagefind-(?:highlight|(?:\w+-)?ui)\./.test(path);

/** Whether a page asks to be found. The others would only cost Pagefind the time to parse them. */
const isSearchable = (html: string): boolean => html.includes('data-pagefind-body');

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

// All indexes share one Pagefind process.
let openIndexes = 0;

/**
 * The files of the search index, by path from the hub's root. Pagefind works on each page while the next is made.
 * Pages are numbered as they come, so the same order gives the same bytes.
 */
export async function searchIndex(
  pages: AsyncIterable<SearchPage> | Iterable<SearchPage>,
): Promise<Map<string, Uint8Array>> {
  openIndexes++;
  try {
    // With _ as a letter, a setting such as max_size is found as typed, and by its parts too.
    const { index } = await answerTo(createIndex({ includeCharacters: '_' }));
    if (!index) throw failure('it did not start.');
    const added: Promise<unknown>[] = [];
    for await (const { link, html } of pages) {
      if (!isSearchable(html)) continue;
      const adding = answerTo(index.addHTMLFile({ url: `/${link}`, content: html }));
      // Its failure is met below.
      adding.catch(() => {});
      added.push(adding);
      await setImmediate();
    }
    await Promise.all(added);
    const { files } = await answerTo(index.getFiles());
    return new Map(
      files
        .filter(({ path }) => isNeeded(path))
        .map(({ path, content }) => [`${SEARCH_FOLDER}${path.replaceAll('\\', '/')}`, content]),
    );
  } finally {
    if (--openIndexes === 0) await close();
  }
}

/** Writes the search index for the pages in `outDir`. */
export async function writeSearchIndex(outDir: string): Promise<void> {
  const pages = [...filesIn(outDir)]
    .filter((path) => path.endsWith('.html'))
    .sort()
    .map((path) => ({ link: path.replace(/index\.html$/, ''), html: readFileSync(join(outDir, path), 'utf8') }));
  const write = fileWriter(outDir);
  for (const [path, content] of await searchIndex(pages)) write(path, content);
}
