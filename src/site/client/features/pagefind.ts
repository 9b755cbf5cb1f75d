export interface Found {
  url: string;
  /** HTML, with the matches in `<mark>`. */
  excerpt: string;
  meta: { title?: string; kind?: string };
}

export interface Hit {
  data(): Promise<Found>;
}

interface Pagefind {
  options(options: { baseUrl: string; excerptLength: number }): Promise<void>;
  search(term: string): Promise<{ results: Hit[] }>;
}

let loading: Promise<Pagefind> | null = null;

async function load(): Promise<Pagefind> {
  const base = document.querySelector<HTMLMetaElement>('meta[name="perfhub-base"]')?.content ?? '/';
  const address = `${base}pagefind/pagefind.js`;
  const pagefind: Pagefind = await import(address);
  await pagefind.options({ baseUrl: base, excerptLength: 22 });
  return pagefind;
}

/** The pages that match, best first. It rejects where the site has no index. */
export async function find(term: string): Promise<Hit[]> {
  loading ??= load();
  return (await (await loading).search(term)).results;
}
