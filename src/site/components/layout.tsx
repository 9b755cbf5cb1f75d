import type { ComponentChildren, VNode } from 'preact';
import { reportFile } from '../../model/routes.ts';
import type { HubConfig } from '../../model/schemas/hub.ts';
import { usePage } from '../context.ts';
import type { NavLink } from '../navigation.ts';
import type { View } from '../view.ts';
import { workSections } from './claim-work.tsx';
import { bodyEntries, Contents, sectionEntries } from './contents.tsx';
import { Link, Sections } from './elements.tsx';
import { Header } from './header.tsx';
import { Sidebar } from './sidebar.tsx';

const Breadcrumbs = ({ trail }: { trail: NavLink[] }): VNode => (
  <nav class="breadcrumbs" aria-label="Breadcrumb">
    <ol>
      {[{ title: 'Overview', route: '' }, ...trail].map((link) => (
        <li>
          <Link to={link} />
        </li>
      ))}
    </ol>
  </nav>
);

function editAddress({ editUrl, repository }: HubConfig, file: string): string | undefined {
  const root = editUrl ?? (repository && `${repository.replace(/(?:\.git)?\/*$/, '')}/edit/main`);
  return root && `${root.replace(/\/+$/, '')}/${file.split('/').map(encodeURIComponent).join('/')}`;
}

function Footer({ route }: { route: string }): VNode {
  const { hub, page, navigation, href } = usePage();
  const { previous, next } = navigation.places.get(route) ?? {};
  const edit = page && editAddress(hub.config, page.file);
  const step = (rel: string, label: string, link: NavLink | undefined) =>
    link && (
      <a href={href(link.route)} rel={rel}>
        <small>{label}</small> {link.title}
      </a>
    );
  return (
    <footer class="footer">
      {(edit || page?.kind === 'study') && (
        <p>
          {edit && <a href={edit}>Edit this page</a>}{' '}
          {page?.kind === 'study' && <a href={href(reportFile(page))}>This study as JSON</a>}
        </p>
      )}
      {(previous || next) && (
        <nav class="steps" aria-label="Previous and next">
          {step('prev', 'Previous', previous)}
          {step('next', 'Next', next)}
        </nav>
      )}
    </footer>
  );
}

interface Props {
  route: string;
  view: View;
  titleId: string | undefined;
  /** The page's body. */
  children: ComponentChildren;
}

export function Layout({ route, view, titleId, children }: Props): VNode {
  const context = usePage();
  const { title, lead, trail, opening, before, closing, layout = 'article', searchKind } = view;
  const after = [...(view.after ?? []), ...workSections(context, context.page)];
  const entries =
    layout === 'article' ? [...sectionEntries(before), ...bodyEntries(context), ...sectionEntries(after)] : [];
  return (
    <>
      <Header />
      <Sidebar route={route} />
      <div class={`page ${layout}`}>
        {entries.length > 1 && <Contents entries={entries} />}
        <main id="_content">
          {route !== '' && <Breadcrumbs trail={trail} />}
          <article
            class="prose"
            data-pagefind-body={searchKind ? true : undefined}
            data-pagefind-meta={searchKind && `kind:${searchKind}`}
          >
            <h1 id={titleId}>{title}</h1>
            {lead && <p class="lead">{lead}</p>}
            {opening}
            <Sections sections={before} />
            {children}
            {closing}
            <Sections sections={after} />
          </article>
          <Footer route={route} />
        </main>
      </div>
    </>
  );
}
