import type { VNode } from 'preact';
import { link } from '../../document/build.ts';
import type { Document } from '../../document/document.ts';
import type { NavLink } from '../../document/navigation.ts';
import { outlineOf } from '../../document/outline.ts';
import { reportFile } from '../../model/routes.ts';
import type { HubConfig } from '../../model/schemas/hub.ts';
import { usePage } from '../context.ts';
import { Contents } from './contents.tsx';
import { Header } from './header.tsx';
import { print } from './printer.tsx';
import { Sidebar } from './sidebar.tsx';

function Breadcrumbs({ trail }: { trail: NavLink[] }): VNode {
  const context = usePage();
  return (
    <nav class="breadcrumbs" aria-label="Breadcrumb">
      <ol>
        {[{ title: 'Overview', route: '' }, ...trail].map((page) => (
          <li>{print(link(page), context)}</li>
        ))}
      </ol>
    </nav>
  );
}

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

export function Layout({ route, document }: { route: string; document: Document }): VNode {
  const context = usePage();
  const { title, titleId, lead, trail, content, layout = 'article', searchKind } = document;
  const entries = layout === 'article' ? outlineOf(context, content) : [];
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
            data-pagefind-filter={searchKind === 'Scenario' || searchKind === 'Dataset' ? 'is:data' : undefined}
            data-pagefind-meta={searchKind && `kind:${searchKind}`}
          >
            <h1 id={titleId}>{title}</h1>
            {lead && <p class="lead">{print(lead, context)}</p>}
            {print(content, context)}
          </article>
          <Footer route={route} />
        </main>
      </div>
    </>
  );
}
