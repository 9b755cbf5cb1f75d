import type { ComponentChildren, VNode } from 'preact';
import type { Manual } from '../../document/manuals.ts';
import { INDEXES, type NavLink } from '../../document/navigation.ts';
import { pageWith } from '../../document/paging.ts';
import { usePage } from '../context.ts';
import { HubLinks, NAVIGATION_ID } from './header.tsx';

// Up to these sizes a list is whole. Past them it shows the reader's surroundings, and its index has the rest.
const MAX_PAGES = 40;
const MAX_IN_A_LIST = 16;

function around<T>(items: T[], index: number): T[] {
  const start = Math.max(0, Math.min(index - MAX_IN_A_LIST / 2, items.length - MAX_IN_A_LIST));
  return items.slice(start, start + MAX_IN_A_LIST);
}

export function Sidebar({ route }: { route: string }): VNode {
  const { navigation, href, page } = usePage();
  const { pages, manuals, topics, studies, guides, reference, places, topicOf } = navigation;

  const item = (link: NavLink, below?: ComponentChildren): VNode => {
    const isHere = link.route === route && !link.anchor;
    const isAbove = reference.includes(link) && route.startsWith(link.route);
    return (
      <li>
        <a
          href={href(link.route) + (link.anchor ? `#${link.anchor}` : '')}
          aria-current={isHere ? 'page' : isAbove || undefined}
        >
          {link.title}
        </a>
        {below}
      </li>
    );
  };
  const list = (links: NavLink[]): VNode => <ul>{links.map((link) => item(link))}</ul>;
  const indexIn = (links: NavLink[]): number => {
    const index = places.get(route)?.index ?? 0;
    return links[index]?.route === route ? index : 0;
  };
  const nearby = (links: NavLink[]): NavLink[] => around(links, indexIn(links));

  function studyTree(): VNode {
    const isSmall = studies.length <= MAX_PAGES;
    if (topics.every((topic) => topic.name === null)) return list(isSmall ? studies : nearby(studies));
    const current = page ? topicOf.get(page) : undefined;
    const shown = isSmall ? topics : around(topics, current ? topics.indexOf(current) : 0);
    return (
      <ul class="topics">
        {shown.map((topic) => {
          const topicStart = places.get(topic.studies[0]?.route ?? '')?.index ?? 0;
          const link = { route: pageWith(INDEXES.studies, topicStart).route, title: topic.title, anchor: topic.anchor };
          if (isSmall) return item(link, list(topic.studies));
          if (topic !== current) return item(link);
          return item(link, list(around(topic.studies, indexIn(studies) - topicStart)));
        })}
      </ul>
    );
  }

  const manualTree = ({ index, chapters }: Manual): VNode => (
    <ul class="topics">
      {chapters.map(({ heading, pages }) =>
        heading ? item({ ...heading, route: index.route }, list(pages)) : <li>{list(pages)}</li>,
      )}
    </ul>
  );
  // Only the manual that is being read is unfolded, and it comes first.
  const open = manuals.find((manual) => manual.pages.some((one) => one.route === route));

  return (
    <nav class="sidebar" id={NAVIGATION_ID} popover="auto" aria-label="Site">
      {list([{ title: 'Overview', route: '' }, ...(pages.length <= MAX_PAGES ? pages : nearby(pages))])}
      <ul class="groups">
        {open && item(open.index, manualTree(open))}
        {item(INDEXES.studies, studies.length > 0 && studyTree())}
        {guides.length > 0 && item(INDEXES.guides, list(nearby(guides)))}
        {manuals.map((manual) => manual !== open && item(manual.index))}
        {reference.length > 0 && (
          <li>
            <span>Reference</span>
            {list(reference)}
          </li>
        )}
      </ul>
      <HubLinks />
    </nav>
  );
}
