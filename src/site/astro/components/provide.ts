import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroGlobal } from 'astro';
import { type Diagnostic, error, type Place } from '../../../base/diagnostics.ts';
import type { Setup, VitePlugin } from '../code-pages.ts';
import type { Host, QuotedHub } from '../host.ts';
import type { Call } from './call.ts';
import { HostPage } from './host-page.tsx';
import { Places } from './places.ts';

export interface Provider {
  /** The hub as it is now. */
  current(): Promise<QuotedHub> | QuotedHub;
  /** Takes the problems of one component. Their files are paths from the hub, as all others are. */
  report(diagnostics: Diagnostic[]): void;
}

/** Node cannot load the components by itself, and a browser never does. */
const compiledByVite: VitePlugin = {
  name: 'perfhub:components',
  configEnvironment: (name) => ({
    optimizeDeps: { exclude: ['perfhub/components'] },
    ...(name !== 'client' && { resolve: { noExternal: ['perfhub'] } }),
  }),
};

/** Sorts what Astro hands a component. Values become text, as they would be typed in a hub's page. */
function sortProps(
  given: AstroGlobal['props'],
  places: Places,
): Pick<Call, 'props' | 'attributes'> & { place?: Place } {
  const sorted: ReturnType<typeof sortProps> = { props: {}, attributes: {} };
  for (const [name, value] of Object.entries(given)) {
    const place = places.read(name);
    if (place) sorted.place = place;
    else if (value !== undefined && name !== 'slot')
      sorted[/^(?:class$|data-)/.test(name) ? 'attributes' : 'props'][name] = String(value);
  }
  return sorted;
}

/** Makes `perfhub/components` work in the host's pages, on the hub in `root`. */
export function provideComponents(setup: Setup, root: string, host: Host, { current, report }: Provider): void {
  const hubs = setup.config.integrations.filter(({ name }) => name === 'perfhub').length;
  const places = new Places();
  const pages = new WeakMap<Request, Promise<HostPage>>();
  setup.updateConfig({ vite: { plugins: [compiledByVite, ...(hubs > 1 ? [] : places.plugins())] } });

  // Vite names files by their real paths.
  const project = fileURLToPath(setup.config.root);
  const fromHub = (path: string): string =>
    relative(root, resolve(project, relative(realpathSync(project), path))).replaceAll(sep, '/');

  /** For a tag that was not imported in its own file. */
  function pageOf({ routePattern }: AstroGlobal): Place {
    const entry = host.routes.find(({ pattern }) => pattern === routePattern)?.entrypoint ?? '';
    return { file: resolve(realpathSync(project), entry), line: 1 };
  }

  function obstacle(name: string, caller: AstroGlobal, place: Place): Diagnostic | null {
    const refused = (why: string, fix: string) => error('misplaced-component', place, `<${name}> ${why}.`, fix);
    if (hubs > 1) return refused(`could quote any of this site's ${hubs} hubs`, 'Join them into one hub.');
    if (caller.isPrerendered) return null;
    return refused('stands in a page that is rendered on demand', 'Add "export const prerender = true" to the page.');
  }

  globalThis.perfhubRender = async (name, caller) => {
    const { place: stamped = pageOf(caller), ...sorted } = sortProps(caller.props, places);
    const place = { ...stamped, file: fromHub(stamped.file) };
    const page = pages.get(caller.request) ?? Promise.resolve(current()).then((hub) => new HostPage(hub));
    pages.set(caller.request, page);
    const slot = caller.slots.has('default') ? String(await caller.slots.render('default')) : '';
    const diagnostics = [obstacle(name, caller, place) ?? []].flat();
    const html = (await page).render({ name, place, ...sorted }, slot, diagnostics);
    report(diagnostics);
    return html;
  };
}
