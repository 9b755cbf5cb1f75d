import type { Evaluation } from '../analysis/evaluation.ts';
import { historiesIn } from '../analysis/history/steps.ts';
import { remember, unique } from '../base/collections.ts';
import type { Guide, Page, Study } from '../model/page.ts';
import { changesRoute, folderOf, INDEX_ROUTES } from '../model/routes.ts';
import { type Topic, topicsOf } from '../model/topics.ts';
import { type Manual, manualsOf } from './manuals.ts';

export interface NavLink {
  title: string;
  route: string;
  anchor?: string;
}

export interface Navigation {
  /** The free pages, apart from the front page and the manuals. */
  pages: Page[];
  manuals: Manual[];
  topics: Topic[];
  topicOf: Map<NavLink, Topic>;
  /** In the order of their topics. */
  studies: Study[];
  /** The same, by the name of each dataset that they use. */
  studiesByData: Map<string, Study[]>;
  guides: Guide[];
  /** The indexes that have something to show, after those of studies and guides. */
  reference: NavLink[];
  /** The route of the list of steps. */
  changes: string;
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

export function navigationOf(evaluation: Evaluation): Navigation {
  const { hub, studies: results, claims, decisions, scenarios } = evaluation;
  const pages = hub.pages.filter(
    ({ kind, file, route }) => kind === 'free' && folderOf(file) === 'content' && route !== INDEX_ROUTES.home,
  );
  const manuals = manualsOf(evaluation);
  const topics = topicsOf(
    hub.pages.filter((page): page is Study => page.kind === 'study' && results.has(page.id)),
    hub.config.topics,
  );
  const studies = topics.flatMap((topic) => topic.studies);
  const studiesByData = new Map<string, Study[]>();
  for (const study of studies)
    for (const name of unique(study.figures.map(({ data }) => data)))
      remember(studiesByData, name, () => []).push(study);
  const guides = hub.pages.filter((page) => page.kind === 'guide');

  const places: Navigation['places'] = new Map();
  const chain = (...lists: NavLink[][]): void => {
    const all = lists.flat();
    for (const [at, index] of lists.flatMap((list) => [...list.keys()]).entries())
      places.set(all[at]?.route ?? '', { index, previous: all[at - 1], next: all[at + 1] });
  };
  chain(pages, studies, guides);
  for (const manual of manuals) chain(manual.pages);
  chain(scenarios.map(({ id, route }) => ({ title: id, route })));

  const sizes = {
    decisions: decisions.size,
    claims: claims.size,
    scenarios: scenarios.length,
    data: hub.datasets.size,
  };
  const reference: NavLink[] = (Object.keys(sizes) as (keyof typeof sizes)[])
    .filter((key) => sizes[key] > 0)
    .map((key) => INDEXES[key]);
  const changes = changesRoute(hub);
  if (historiesIn(evaluation).length > 0) reference.unshift({ title: 'Changes', route: changes });
  const topicOf = new Map<NavLink, Topic>(topics.flatMap((topic) => topic.studies.map((study) => [study, topic])));
  return { pages, manuals, topics, topicOf, studies, studiesByData, guides, reference, changes, places };
}
