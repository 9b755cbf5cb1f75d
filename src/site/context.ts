import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Evaluation, Scenario } from '../analysis/evaluation.ts';
import { expected } from '../base/expected.ts';
import type { Dataset } from '../model/dataset.ts';
import type { Hub } from '../model/hub.ts';
import type { Page } from '../model/page.ts';
import { type Assets, readAssets } from './assets.ts';
import { type Navigation, navigationOf } from './navigation.ts';
import type { SiteOptions } from './site.ts';

/** What every page of a site shares. It is worked out once. */
export interface SiteContext {
  evaluation: Evaluation;
  hub: Hub;
  options: SiteOptions;
  assets: Assets;
  navigation: Navigation;
  /** The scenarios that have a page, by dataset and key value. */
  scenarios: Map<Dataset, Map<string, Scenario>>;
  /** A route's address under the base path. Every link goes through here. */
  href(route: string): string;
  /** The address for a link as it was typed in `file`. */
  resolve(file: string, url: string): string;
}

export interface PageContext extends SiteContext {
  /** The written page that is being rendered, if there is one. */
  page: Page | null;
  /** An id that nothing else on the page has. */
  nextId(): string;
}

export function siteContext(evaluation: Evaluation, options: SiteOptions): SiteContext {
  const { hub } = evaluation;
  const scenarios = new Map([...hub.datasets.values()].map((dataset) => [dataset, new Map<string, Scenario>()]));
  for (const scenario of evaluation.scenarios) scenarios.get(scenario.dataset)?.set(scenario.id, scenario);
  const href = (route: string): string => options.base + encodeURI(route).replace(/[?#]/g, encodeURIComponent);
  const resolve = (file: string, url: string): string => {
    const target = evaluation.links.get(file)?.get(url);
    if (!target) return url;
    return target.kind === 'as-typed' ? target.url : href(target.route) + target.suffix;
  };
  const navigation = navigationOf(evaluation);
  return { evaluation, hub, options, assets: readAssets(), navigation, scenarios, href, resolve };
}

export const CurrentPage = createContext<PageContext | null>(null);

export const usePage = (): PageContext => expected(useContext(CurrentPage), 'a page');
