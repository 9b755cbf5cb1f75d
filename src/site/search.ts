import { setImmediate } from 'node:timers/promises';
import { Failure } from '../base/failure.ts';

export const SEARCH_FOLDER = 'pagefind/';

export interface SearchPage {
  /** From the hub's root, with no leading slash. */
  link: string;
  html: string;
}

// The site has its own search dialog, so Pagefind's interface bundles stay out.
const isNeeded = (path: string): boolean => !/^pagefind-(?:highlight|(?:\w+-)?ui)\./.test(path);

/** Without a space there, Pagefind runs the words of neighbouring cells together. */
const CELL_END = /<\/t[dh]>/g;

/** A page from its marked body on, without drawings; null if it has no mark. The rest would only cost Pagefind time. */
function searchablePart(html: string): string | null {
  const mark = html.indexOf(' data-pagefind-body');
  if (mark < 0) return null;
  const body = html
    .slice(html.lastIndexOf('<', mark))
    .replace(/<svg[ >].*?<\/svg>/gs, '')
    .replace(CELL_END, ' $&');
  return `${/<html[^>]*>/.exec(html)?.[0] ?? '<html>'}<body>${body}`;
}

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
 * Pages are numbered as they come, so the same order gives the same bytes. `meanwhile` runs while Pagefind finishes.
 */
export async function searchIndex(
  pages: AsyncIterable<SearchPage>,
  meanwhile?: () => Promise<void>,
): Promise<Map<string, Uint8Array>> {
  const { close, createIndex } = await import('pagefind');
  openIndexes++;
  try {
    // With _ as a letter, a setting such as max_size is found as typed, and by its parts too.
    const { index } = await answerTo(createIndex({ includeCharacters: '_' }));
    if (!index) throw failure('it did not start.');
    const added: Promise<unknown>[] = [];
    for await (const { link, html } of pages) {
      const content = searchablePart(html);
      if (content === null) continue;
      const adding = answerTo(index.addHTMLFile({ url: `/${link}`, content }));
      // Its failure is met below.
      adding.catch(() => {});
      added.push(adding);
      await setImmediate();
    }
    const finishing = Promise.all(added).then(() => answerTo(index.getFiles()));
    // A failure during `meanwhile` must not count as unhandled.
    finishing.catch(() => {});
    await meanwhile?.();
    const { files } = await finishing;
    return new Map(
      files
        .filter(({ path }) => isNeeded(path))
        .map(({ path, content }) => [`${SEARCH_FOLDER}${path.replaceAll('\\', '/')}`, content]),
    );
  } finally {
    if (--openIndexes === 0) await close();
  }
}
