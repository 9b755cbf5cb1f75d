import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { type Diagnostic, isError } from '../../../base/diagnostics.ts';
import { evaluate } from '../../../evaluation/evaluate.ts';
import { HubCache } from '../../../load/cache.ts';
import { loadHub } from '../../../load/hub.ts';
import { pageLink, routeOf } from '../../build/page-style.ts';
import { planSite } from '../../plan.ts';
import { type SearchPage, searchIndex } from '../../search.ts';
import type { CodePage, Site } from '../../site.ts';
import type { PlannedHub } from '../code-pages.ts';
import { compileProblem } from '../compile-problem.ts';
import { type Host, isEmbedded, pageStyleOf, type QuotedHub, quotedHub, siteOptionsOf } from '../host.ts';
import { withDevTools } from './problems-page.tsx';

/** The hub as it is on disk now. */
export interface HubState extends QuotedHub {
  /** Differs for each reading. */
  version: string;
  diagnostics: Diagnostic[];
  /** Null while there are errors, and where the host publishes no hub. */
  site: Site | null;
  /** Made on first use. */
  search(): Promise<Map<string, Uint8Array>>;
}

// The watcher drops a file's second change within 50 ms, such as the write that follows a truncation.
const SETTLING_MS = 60;

async function* searchPages(site: Site | null, host: Host): AsyncGenerator<SearchPage> {
  const link = (route: string): string => pageLink(route, pageStyleOf(host));
  for (const page of site?.codePages ?? []) {
    const { lang, head, before, html, after } = await page.parts();
    const body = `${before}${html.join('')}${after}`;
    yield { link: link(page.route), html: `<html lang="${lang}"><head>${head}</head><body>${body}</body></html>` };
  }
  for (const [path, file] of site?.files ?? []) {
    const route = routeOf(path);
    if (route === null) continue;
    const html = await file.content();
    if (typeof html === 'string') yield { link: link(route), html };
  }
}

/** Keeps a hub evaluated while its files change. */
export class LiveHub {
  readonly root: string;
  /** The last site that had no errors. */
  planned: PlannedHub | null = null;
  readonly #host: Host;
  readonly #report: (diagnostics: Diagnostic[]) => void;
  readonly #cache = new HubCache();
  #state: Promise<HubState> | null = null;
  #isSettling = false;
  #lastChange = 0;

  constructor(root: string, host: Host, report: (diagnostics: Diagnostic[]) => void) {
    this.root = root;
    this.#host = host;
    this.#report = report;
  }

  /** The state after every change that has been noted. */
  state(): Promise<HubState> {
    this.#state ??= Promise.resolve().then(() => this.#read());
    return this.#state;
  }

  /** Notes a change. `onRead` is called after the reading that covers it, unless that reading was due already. */
  changed(onRead: () => void): void {
    this.#lastChange = performance.now();
    if (this.#isSettling) return;
    this.#isSettling = true;
    this.#state = this.#settled().then((isQuiet) => {
      // The watcher may be dropping a change right now, so one more reading follows.
      if (!isQuiet) setImmediate(() => this.changed(onRead));
      return this.#read();
    });
    this.#state.then(onRead, onRead);
  }

  /** Reports that a page's own code failed, which shows only when someone asks for the page. */
  async codeFailed(thrown: Error): Promise<void> {
    const { diagnostics } = await this.state();
    if (this.planned) this.#report([...diagnostics, compileProblem(thrown, this.planned)]);
  }

  /** Waits for the changes to pause, and returns whether they did. */
  async #settled(): Promise<boolean> {
    const left = (): number => this.#lastChange + SETTLING_MS - performance.now();
    // Bounded, so that a file that is written without pause cannot hold every page back.
    for (let wait = 0; wait < 10 && left() > 0; wait++) await setTimeout(Math.ceil(left()));
    this.#isSettling = false;
    return left() <= 0;
  }

  #read(): HubState {
    const host = this.#host;
    const hub = loadHub(this.root, this.#cache);
    const evaluation = evaluate(hub, { embedded: isEmbedded(host) });
    const { diagnostics } = evaluation;
    this.#report(diagnostics);
    const site =
      host.publishesHub && !diagnostics.some(isError) ? planSite(evaluation, siteOptionsOf(host, hub)) : null;
    const version = randomUUID();
    const withTools = (page: CodePage): CodePage => ({
      ...page,
      parts: () => page.parts().then((parts) => ({ ...parts, after: withDevTools(parts.after, diagnostics, version) })),
    });
    if (site) this.planned = { hub, site: { ...site, codePages: site.codePages.map(withTools) } };
    let index: Promise<Map<string, Uint8Array>> | undefined;
    return {
      version,
      diagnostics,
      site,
      ...quotedHub(evaluation, site, host),
      search: () => {
        index ??= searchIndex(searchPages(site, host));
        return index;
      },
    };
  }
}
