import type { ComponentChildren, VNode } from 'preact';
import { usePage } from '../context.ts';
import { MARK_PATH } from '../root-files.ts';

export const NAVIGATION_ID = '_navigation';

const Icon = ({ path }: { path: string }): VNode => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={path} />
  </svg>
);

/** The links from hub.yaml. The header shows them where it has room, and the menu where it has none. */
export function HubLinks(): ComponentChildren {
  const { hub, resolve } = usePage();
  const { links, repository } = hub.config;
  const isListed = links.some(({ href }) => href === repository);
  const all = [...links, ...(repository && !isListed ? [{ label: 'Source', href: repository }] : [])];
  return (
    all.length > 0 && (
      <ul class="hub-links">
        {all.map(({ label, href }) => (
          <li>
            <a href={resolve(hub.configSource.file, href)}>{label}</a>
          </li>
        ))}
      </ul>
    )
  );
}

export function Header(): VNode {
  const site = usePage();
  const { title, logo } = site.hub.config;
  return (
    <header class="header">
      <a class="skip" href="#_content">
        Skip to content
      </a>
      <a class="brand" href={site.href('')}>
        {logo ? (
          <img src={site.href(logo)} alt="" height="28" />
        ) : (
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <path d={MARK_PATH} />
          </svg>
        )}
        <span>{title}</span>
      </a>
      <button
        type="button"
        class="search-button"
        data-script={site.href(site.assets.search)}
        aria-label="Search"
        aria-keyshortcuts="/ Control+K"
      >
        <Icon path="M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l5 5" />
        <span>Search</span>
      </button>
      <HubLinks />
      <button type="button" class="theme-button" aria-label="Switch between light and dark">
        <Icon path="M20 14.5A8.5 8.5 0 1 1 9.5 4A7 7 0 0 0 20 14.5Z" />
      </button>
      <button type="button" class="menu-button" popovertarget={NAVIGATION_ID} aria-label="Menu">
        <Icon path="M4 7h16M4 12h16M4 17h16" />
      </button>
    </header>
  );
}
