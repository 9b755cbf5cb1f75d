import { renderToString } from 'preact-render-to-string';
import { assemble } from '../document/assemble.ts';
import type { PagePlan } from '../document/document.ts';
import type { Page } from '../model/page.ts';
import { Head } from './components/head.tsx';
import { Layout } from './components/layout.tsx';
import { CurrentPage, type PageContext, type SiteContext } from './context.ts';
import { sizeOfImage } from './markdown/image-size.ts';
import { cutAtGaps } from './markdown/own-code.ts';
import { bodyToHast } from './markdown/to-hast.ts';
import type { CodePageParts } from './site.ts';

async function render(site: SiteContext, plan: PagePlan) {
  const { route, page } = plan;
  const document = assemble(site, plan);
  const written = document.body;
  const prose =
    written &&
    (await bodyToHast(
      written,
      (url) => site.resolve(written.page.file, url),
      (url) => sizeOfImage(site, written.page.file, url),
    ));
  let ids = 0;
  const context: PageContext = { page, prose, nextId: () => `_${++ids}`, ...site };
  const body = renderToString(
    <CurrentPage.Provider value={context}>
      <Layout route={route} document={document} />
    </CurrentPage.Provider>,
  );
  // What a page's own code renders is not known yet.
  const styles = site.assets.styles(page?.hasCode ? undefined : body);
  const head = renderToString(
    <CurrentPage.Provider value={context}>
      <Head route={route} document={document} styles={styles} />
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
