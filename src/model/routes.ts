import { slugOf } from '../base/slug.ts';
import type { Dataset } from './dataset.ts';
import type { Hub } from './hub.ts';
import type { FigureSpec } from './page.ts';

// Routes run from the hub's root, with no leading slash. A page's ends in a slash, and a file's does not.

/** Pages that every hub has. */
export const INDEX_ROUTES = {
  home: '',
  studies: 'studies/',
  guides: 'guides/',
  scenarios: 'scenarios/',
  data: 'data/',
  claims: 'claims/',
  decisions: 'decisions/',
} as const;

export const NOT_FOUND_ROUTE = '404.html';

/** The list of steps. It gives way to a hub's own page at that address. */
export function changesRoute({ pages, files }: Pick<Hub, 'pages' | 'files'>, route = 'changes/'): string {
  const isTaken =
    pages.some((page) => page.route.toLowerCase().startsWith(route)) || files.has(`public/${route}index.html`);
  return isTaken ? changesRoute({ pages, files }, `data-${route}`) : route;
}

export const feedFile = (hub: Pick<Hub, 'pages' | 'files'>): string => `${changesRoute(hub)}feed.xml`;

/** The ids of the sections that pages gain. */
export const SECTIONS = {
  study: {
    varied: 'what-we-varied',
    evidence: 'evidence',
    glance: 'at-a-glance',
    scenarios: 'member-scenarios',
    guides: 'related-guides',
  },
  /** Only where the study has no body. */
  takeaway: 'takeaway',
  guide: { studies: 'studies-behind-this-guide' },
  /** In an export, these stand in for the site's lists of pages. */
  home: { studies: 'all-studies', guides: 'all-guides' },
} as const;

export const scenarioRoute = (dataset: Pick<Dataset, 'route'>, id: string): string =>
  `${dataset.route.replace(INDEX_ROUTES.data, INDEX_ROUTES.scenarios)}${slugOf(id)}/`;

export const runFile = (dataset: Pick<Dataset, 'route'>, runId: string): string =>
  `${dataset.route}${slugOf(runId)}.csv`;

export const figureFile = (study: { route: string }, figure: FigureSpec, extension: 'csv' | 'svg'): string =>
  `${study.route}${figure.slug}.${extension}`;

export const reportFile = (study: { route: string }): string => `${study.route}report.json`;

/** What a browser needs to work the study out again. */
export const bundleFile = (study: { route: string }): string => `${study.route}study.json`;

/** The same with every run of the study's histories, which only a reader who explores one has to fetch. */
export const historyBundleFile = (study: { route: string }): string => `${study.route}history.json`;

/** What a browser needs to sort all of a dataset's rows, where its page shows only the first. */
export const rowsFile = (dataset: Pick<Dataset, 'route'>): string => `${dataset.route}rows.json`;

export const figureAnchor = (figure: Pick<FigureSpec, 'slug'>): string => `figure-${figure.slug}`;

/** The folder of the hub in which a file lies: `content`, `public` or a manual's. */
export const folderOf = (file: string): string => file.split('/', 1)[0] ?? '';

/** Where a file of the hub is published. */
export const fileRoute = (file: string): string =>
  file.startsWith('public/') ? file.slice('public/'.length) : `files/${file.replace(/^content\//, '')}`;
