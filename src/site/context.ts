import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Evaluation } from '../analysis/evaluation.ts';
import { expected } from '../base/expected.ts';
import { documentContext } from '../document/assemble.ts';
import type { DocumentContext } from '../document/context.ts';
import type { Page } from '../model/page.ts';
import { type Assets, readAssets } from './assets.ts';
import type { Prose } from './markdown/to-hast.ts';
import type { SiteOptions } from './site.ts';

/** What every page of a site shares. It is worked out once. */
export interface SiteContext extends DocumentContext {
  options: SiteOptions;
  assets: Assets;
  /** A route's address under the base path. Every link goes through here. */
  href(route: string): string;
  /** The address for a link as it was typed in `file`. */
  resolve(file: string, url: string): string;
}

export interface PageContext extends SiteContext {
  /** The written page that is being rendered, if there is one. */
  page: Page | null;
  /** Its body, made ready beforehand because highlighting is asynchronous. */
  prose: Prose | null;
  /** An id that nothing else on the page has. */
  nextId(): string;
}

/** The addresses of a hub whose front page is at `base`. */
export function addressesUnder(base: string, evaluation: Evaluation): Pick<SiteContext, 'href' | 'resolve'> {
  const href = (route: string): string => base + encodeURI(route).replace(/[?#]/g, encodeURIComponent);
  const resolve = (file: string, url: string): string => {
    const target = evaluation.links.get(file)?.get(url);
    if (!target) return url;
    return target.kind === 'as-typed' ? target.url : href(target.route) + target.suffix;
  };
  return { href, resolve };
}

export const siteContext = (evaluation: Evaluation, options: SiteOptions): SiteContext => ({
  ...documentContext(evaluation),
  ...addressesUnder(options.base, evaluation),
  options,
  assets: readAssets(),
});

export const CurrentPage = createContext<PageContext | null>(null);

export const usePage = (): PageContext => expected(useContext(CurrentPage), 'a page');
