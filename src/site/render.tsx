import { renderToString } from 'preact-render-to-string';
import { withoutTitle } from '../model/blocks.ts';
import type { Page } from '../model/page.ts';
import { BuiltIn } from './components/built-in.tsx';
import { Head } from './components/head.tsx';
import { Layout } from './components/layout.tsx';
import { CurrentPage, type PageContext, type SiteContext } from './context.ts';
import { sizeOfImage } from './markdown/image-size.ts';
import { cutAtGaps } from './markdown/own-code.ts';
import { pageToHast } from './markdown/to-hast.ts';
import { Markdown } from './markdown/to-preact.tsx';
import type { CodePageParts } from './site.ts';
import type { PagePlan } from './view.ts';

async function render(site: SiteContext, { route, page, view: makeView }: PagePlan) {
  const { children = [], titleId } = page ? withoutTitle(page) : {};
  const prose =
    page &&
    (await pageToHast(
      page,
      children,
      (url) => site.resolve(page.file, url),
      (url) => sizeOfImage(site, page.file, url),
    ));
  let ids = 0;
  const context: PageContext = { page, nextId: () => `_${++ids}`, ...site };
  const view = makeView();
  const head = renderToString(
    <CurrentPage.Provider value={context}>
      <Head route={route} view={view} />
    </CurrentPage.Provider>,
  );
  const body = renderToString(
    <CurrentPage.Provider value={context}>
      <Layout route={route} view={view} titleId={titleId}>
        {prose && <Markdown prose={prose} BuiltIn={BuiltIn} />}
      </Layout>
    </CurrentPage.Provider>,
  );
  return { head, body, gaps: prose?.gaps ?? [] };
}

export async function renderDocument(site: SiteContext, plan: PagePlan): Promise<string> {
  const { head, body } = await render(site, plan);
  return `<!DOCTYPE html><html lang="${site.hub.config.lang}"><head>${head}</head><body>${body}</body></html>\n`;
}

export async function renderParts(site: SiteContext, plan: PagePlan, page: Page): Promise<CodePageParts> {
  const { head, body, gaps } = await render(site, plan);
  return { lang: site.hub.config.lang, head, ...cutAtGaps(page, body, gaps) };
}
