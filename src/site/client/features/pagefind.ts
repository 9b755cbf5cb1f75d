interface Section {
  title: string;
  url: string;
  /** HTML, with the matches in `<mark>`. */
  excerpt: string;
  weighted_locations: { balanced_score: number }[];
}

export interface Found {
  url: string;
  excerpt: string;
  meta: { title?: string; kind?: string };
  /** The parts of the page that match, each from its heading on. */
  sub_results: Section[];
}

export interface Hit {
  id: string;
  score: number;
  data(): Promise<Found>;
}

interface Pagefind {
  options(options: { baseUrl: string; excerptLength: number }): Promise<void>;
  mergeIndex(folder: string, options: { baseUrl: string; excerptLength: number }): Promise<void>;
  search(term: string, options?: { filters: object }): Promise<{ results: Hit[] }>;
}

/** The page of a scenario or a dataset repeats its name in few words, which would put it above the study about it. */
const DATA_WEIGHT = 0.2;

let loading: Promise<Pagefind> | null = null;
let attempts = 0;

const base = document.querySelector<HTMLMetaElement>('meta[name="perfhub-base"]')?.content ?? '/';

/** The index of a large site comes in parts. */
const laterParts = async (cache: RequestCache = 'default'): Promise<string[]> =>
  (await fetch(`${base}pagefind/parts.json`, { cache })).json();

async function load(): Promise<Pagefind> {
  // A browser remembers that an address failed, and Pagefind that one of its files did.
  const address = `${base}pagefind/pagefind.js${attempts++ > 0 ? `?${attempts}` : ''}`;
  const pagefind: Pagefind = await import(address);
  const options = { baseUrl: base, excerptLength: 22 };
  await pagefind.options(options);
  const parts = await laterParts();
  await Promise.all(parts.map((folder) => pagefind.mergeIndex(`${base}pagefind/${folder}`, options)));
  return pagefind;
}

/** Makes the next search start afresh. */
export function forget(): void {
  loading = null;
}

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Where no page has a word, Pagefind settles for any word that begins it: "at" for "attribution". */
async function isOnSomePage(pagefind: Pagefind, word: string): Promise<boolean> {
  const [hit] = (await pagefind.search(word)).results;
  if (!hit) return false;
  const { excerpt, meta } = await hit.data();
  // The last letters may be an ending, or a slip.
  const start = plain(word).slice(0, Math.max(4, word.length - 3));
  return plain(`${meta.title} ${excerpt}`).includes(start) || (await pagefind.search(`"${word}"`)).results.length > 0;
}

/** The pages that match, best first. It rejects where the index cannot be loaded. */
export async function find(term: string): Promise<Hit[]> {
  loading ??= load();
  const pagefind = await loading;
  const words = term.split(/\s+/).filter((word) => /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d_-]{3,}$/u.test(word));
  for (const word of words) {
    if (await isOnSomePage(pagefind, word)) continue;
    // Pagefind takes a file that it could not fetch for one without the word, so make sure that the site answers.
    await laterParts('no-cache');
    return [];
  }
  const { results } = await pagefind.search(term);
  const data = new Set((await pagefind.search(term, { filters: { is: 'data' } })).results.map(({ id }) => id));
  const scoreOf = ({ id, score }: Hit): number => score * (data.has(id) ? DATA_WEIGHT : 1);
  return results.toSorted((a, b) => scoreOf(b) - scoreOf(a));
}

/** The section of a page that matches best; none if its title has the words. */
export function bestSection({ meta, sub_results }: Found, term: string): Section | undefined {
  const title = plain(meta.title ?? '');
  if (
    plain(term)
      .split(/\s+/)
      .every((word) => title.includes(word))
  )
    return undefined;
  const scoreOf = (section: Section): number =>
    section.weighted_locations.reduce((sum, { balanced_score }) => sum + balanced_score, 0);
  return sub_results.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0];
}
