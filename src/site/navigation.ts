import type { Evaluation } from '../analysis/evaluation.ts';
import { slugOf } from '../base/slug.ts';
import { compareNaturally } from '../base/text.ts';
import type { Guide, Page, Study } from '../model/page.ts';
import { INDEX_ROUTES } from '../model/routes.ts';

export interface NavLink {
  title: string;
  route: string;
  anchor?: string;
}

export interface Topic {
  /** Null for the studies that name none. */
  name: string | null;
  title: string;
  /** Its id on the index of studies. */
  anchor: string;
  studies: Study[];
}

export interface Navigation {
  /** The free pages, apart from the front page. */
  pages: Page[];
  topics: Topic[];
  topicOf: Map<NavLink, Topic>;
  /** In the order of their topics. */
  studies: Study[];
  guides: Guide[];
  /** The indexes that have something to show, after those of studies and guides. */
  reference: NavLink[];
  /** Each page's place in its own list above, and its neighbours in reading order. */
  places: Map<string, { index: number; previous: NavLink | undefined; next: NavLink | undefined }>;
}

export const INDEXES = {
  studies: { title: 'Studies', route: INDEX_ROUTES.studies },
  guides: { title: 'Guides', route: INDEX_ROUTES.guides },
  decisions: { title: 'Decisions', route: INDEX_ROUTES.decisions },
  claims: { title: 'Claims', route: INDEX_ROUTES.claims },
  scenarios: { title: 'Scenarios', route: INDEX_ROUTES.scenarios },
  data: { title: 'Datasets', route: INDEX_ROUTES.data },
} as const satisfies Record<string, NavLink>;

function topicsOf(studies: Study[], order: string[]): Topic[] {
  const byName = new Map<string | null, Study[]>();
  for (const study of studies) {
    if (!byName.get(study.topic)?.push(study)) byName.set(study.topic, [study]);
  }
  const rank = (name: string | null): number => {
    if (name === null) return order.length + 1;
    return order.includes(name) ? order.indexOf(name) : order.length;
  };
  return [...byName]
    .sort(([a], [b]) => rank(a) - rank(b) || compareNaturally(a ?? '', b ?? ''))
    .map(([name, members]) => ({
      name,
      title: name ?? 'Other studies',
      anchor: name === null ? 'other-studies' : `topic-${slugOf(name)}`,
      studies: members,
    }));
}

export function navigationOf({ hub, studies: results, claims, decisions, scenarios }: Evaluation): Navigation {
  const pages = hub.pages.filter((page) => page.kind === 'free' && page.route !== INDEX_ROUTES.home);
  const topics = topicsOf(
    hub.pages.filter((page): page is Study => page.kind === 'study' && results.has(page.id)),
    hub.config.topics,
  );
  const studies = topics.flatMap((topic) => topic.studies);
  const guides = hub.pages.filter((page) => page.kind === 'guide');

  const places: Navigation['places'] = new Map();
  const chain = (...lists: NavLink[][]): void => {
    const all = lists.flat();
    for (const [at, index] of lists.flatMap((list) => [...list.keys()]).entries())
      places.set(all[at]?.route ?? '', { index, previous: all[at - 1], next: all[at + 1] });
  };
  chain(pages, studies, guides);
  chain(scenarios.map(({ id, route }) => ({ title: id, route })));

  const sizes = {
    decisions: decisions.size,
    claims: claims.size,
    scenarios: scenarios.length,
    data: hub.datasets.size,
  };
  const reference = (Object.keys(sizes) as (keyof typeof sizes)[])
    .filter((key) => sizes[key] > 0)
    .map((key) => INDEXES[key]);
  const topicOf = new Map<NavLink, Topic>(topics.flatMap((topic) => topic.studies.map((study) => [study, topic])));
  return { pages, topics, topicOf, studies, guides, reference, places };
}
