/** Where a site is served. */
export interface SiteOptions {
  /** The path of the hub's front page, with a slash at both ends: `/`, `/team/perf/`. */
  base: string;
  /** The origin, for canonical addresses and the sitemap; null if unknown. */
  origin: string | null;
  /** Inside another site, whose root files (404.html, robots.txt) are its own. */
  embedded: boolean;
}

export interface SiteFile {
  /** Made on demand, so that a dev server renders only what is asked for. */
  content(): Promise<string | Uint8Array>;
  /** All that it is made from, apart from what it reads of the site's context. Without this, every build makes it anew. */
  subject?: unknown;
}

/** A page with imports or expressions of its own: HTML, with gaps that only the MDX compiler can fill. */
export interface CodePage {
  route: string;
  /** The page's file, from the hub. */
  file: string;
  parts(): Promise<CodePageParts>;
}

export interface CodePageParts {
  lang: string;
  /** What goes inside `<head>`. */
  head: string;
  /** What goes inside `<body>`, before and after `mdx`. */
  before: string;
  after: string;
  /**
   * MDX source: the page's own imports, exports, elements and expressions, and between them
   * `<Fragment set:html={props.html[N]} />` for everything that perfhub renders itself.
   */
  mdx: string;
  html: string[];
}

export interface Site {
  /** By path from the site's root, such as `studies/a/index.html`. Code pages and the search index are not here. */
  files: Map<string, SiteFile>;
  codePages: CodePage[];
}
