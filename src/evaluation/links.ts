import type { Evaluation, LinkTarget } from '../analysis/evaluation.ts';
import { remember } from '../base/collections.ts';
import { attempt, error, isError, type Place, Problem } from '../base/diagnostics.ts';
import { nearest, suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import { decodePath } from '../base/url.ts';
import type { Page } from '../model/page.ts';
import { fileRoute, INDEX_ROUTES, runFile } from '../model/routes.ts';
import { placeOf } from '../model/source.ts';
import { checkAccent } from './accent.ts';
import { addressesIn } from './addresses.ts';
import { anchorsOf, routesOf } from './destinations.ts';
import { checkLogoAndStyles, checkPublicFiles } from './public-files.ts';

/** `path` from `folder`, with `.` and `..` worked out; null if it climbs above the top. */
function joinPath(folder: string, path: string): string | null {
  const steps: string[] = [];
  for (const step of `${path.startsWith('/') ? '' : folder}/${path}`.split('/')) {
    if (step === '..' && steps.pop() === undefined) return null;
    if (step !== '..' && step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** Whether a route lies where scenarios, runs and a study's downloads are published. */
const mayBeGenerated = (route: string | null): boolean =>
  route !== null &&
  /\/.+[/.]./.test(route) &&
  [INDEX_ROUTES.scenarios, INDEX_ROUTES.data, INDEX_ROUTES.studies].some((index) => route.startsWith(index));

class Linker {
  readonly routes: Map<string, Page | null>;
  /** The route of each page and run, by its file. */
  private readonly routesByFile = new Map<string, string>();
  private readonly files: Map<string, string>;
  private readonly anchors = new Map<Page, string[] | null>();
  /** With errors in the data or the figures, some generated pages are not known. */
  private readonly isComplete: boolean;

  constructor(
    private readonly evaluation: Evaluation,
    private readonly embedded: boolean,
  ) {
    const { hub, studies } = evaluation;
    this.routes = routesOf(evaluation);
    for (const [route, page] of this.routes) if (page) this.routesByFile.set(page.file.normalize('NFC'), route);
    for (const dataset of hub.datasets.values()) {
      for (const run of dataset.runs) this.routesByFile.set(run.table.file.normalize('NFC'), runFile(dataset, run.id));
    }
    this.files = new Map([...hub.files].map((file) => [file.normalize('NFC'), file]));
    this.isComplete =
      !hub.diagnostics.some(isError) &&
      [...studies.values()].every(({ study, figures }) => figures.length === study.figures.length);
  }

  /** `route` is that of the page on which the address stands. */
  resolve(url: string, place: Place, route: string): LinkTarget {
    if (/^\s*(?:javascript|vbscript):/i.test(url)) {
      throw new Problem(
        error('dead-link', place, `The link ${quote(url)} is a script, not an address.`, 'Link to a page.'),
      );
    }
    if (/^(?:[a-z][a-z\d+.-]+:|\/\/)/i.test(url)) return { kind: 'as-typed', url };
    const [, typedPath = '', suffix = ''] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
    const path = decodePath(typedPath).normalize('NFC').replaceAll('\\', '/');
    if (path === '') {
      this.checkAnchor(route, suffix, url, place);
      return { kind: 'as-typed', url };
    }
    const asRoute = joinPath(route, path);
    const asFiles = path.startsWith('/')
      ? [joinPath('', path), joinPath('content', `.${path}`)]
      : [joinPath(place.file.replace(/[^/]*$/, ''), path)];
    const pageFiles = asFiles.flatMap((file) => (file === null ? [] : [file, `${file}.mdx`, `${file}.md`]));
    const asPage = asRoute?.replace(/(?:^|\/)index\.html$/, '');
    const target =
      [asRoute, asPage, `${asPage}/`].find(
        (candidate) => typeof candidate === 'string' && this.routes.has(candidate),
      ) ?? pageFiles.map((file) => this.routesByFile.get(file)).find((found) => found !== undefined);
    if (typeof target === 'string') {
      this.checkAnchor(target, suffix, url, place);
      return { kind: 'route', route: target, suffix };
    }
    const inPublic = asRoute === null ? [] : [`public/${asRoute}`, `public/${asRoute}/index.html`];
    const file = [...asFiles, ...inPublic]
      .map((candidate) => this.files.get(candidate ?? ''))
      .find((found) => found !== undefined);
    if (file !== undefined) return { kind: 'file', route: fileRoute(file), file, suffix };
    if (this.isHosts(path, asRoute)) return { kind: 'as-typed', url };
    if (!this.isComplete && mayBeGenerated(asRoute)) throw new Problem();
    const fix = this.fixFor(path, asRoute, asFiles[0] ?? null);
    throw new Problem(error('dead-link', place, `The link ${quote(url)} leads to nothing in this hub.`, fix));
  }

  /** The nearest file or route to a path that leads nowhere, else how to write a link. */
  private fixFor(path: string, asRoute: string | null, asFile: string | null): string {
    const isFileLink = /\.\w+$/.test(path) && !path.startsWith('/');
    const known = isFileLink
      ? [...this.routesByFile.keys(), ...this.files.keys()]
      : [...this.routes.keys(), ...[...this.files.keys()].filter((name) => name.startsWith('public/')).map(fileRoute)];
    const wanted = (isFileLink ? asFile : asRoute) ?? path;
    // Paths in one folder share most of their letters, so the last step must be near too.
    const lastStep = (name: string): string =>
      name
        .split('/')
        .findLast(Boolean)
        ?.replace(/\.mdx?$/, '') ?? '';
    const match = nearest(
      wanted,
      known.filter((name) => nearest(lastStep(wanted), [lastStep(name)]) !== null),
    );
    if (match !== null) return `Did you mean ${isFileLink ? `the file ${match}` : `/${match}`}?`;
    return 'Link to a page by its file (../guides/a.mdx) or its route (/guides/a/). For the site around the hub, list the path under "hostPaths" in hub.yaml.';
  }

  /** Whether an address belongs to the site around the hub. */
  private isHosts(path: string, asRoute: string | null): boolean {
    if (this.evaluation.hub.config.hostPaths.some((prefix) => `${path}/`.startsWith(prefix))) return true;
    if (!this.embedded || /\.mdx?$/.test(path)) return false;
    return (
      asRoute === null ||
      (path.startsWith('/') && !Object.values<string>(INDEX_ROUTES).includes(`${asRoute.split('/')[0]}/`))
    );
  }

  private checkAnchor(route: string, suffix: string, url: string, place: Place): void {
    const anchor = decodePath(suffix.split('#')[1] ?? '').normalize('NFC');
    const page = this.routes.get(route);
    const anchors =
      page && anchor && anchor !== 'top' ? remember(this.anchors, page, () => anchorsOf(page, this.evaluation)) : null;
    if (!anchors || anchors.includes(anchor)) return;
    throw new Problem(
      error(
        'dead-link',
        place,
        `The link ${quote(url)} names a section that its page lacks.`,
        suggest(anchor, anchors, 'sections'),
      ),
    );
  }
}

/** Works out where every address leads, into `evaluation.links`, and reports those that lead nowhere. */
export function resolveLinks(evaluation: Evaluation, embedded: boolean): void {
  const { hub, links, diagnostics } = evaluation;
  const linker = new Linker(evaluation, embedded);
  const routes = new Map(hub.pages.map(({ file, route }) => [file, route]));
  const add = (url: string, place: Place): void => {
    const target = attempt(diagnostics, () => linker.resolve(url, place, routes.get(place.file) ?? INDEX_ROUTES.home));
    if (target) remember(links, place.file, () => new Map()).set(url, target);
  };
  for (const { file, tree } of hub.pages)
    for (const { url, line } of addressesIn(tree).addresses) add(url, { file, line });
  for (const { place, tree, isOutside } of hub.snippets.values())
    if (!isOutside) for (const { url } of addressesIn(tree).addresses) add(url, place);
  for (const [index, { href }] of hub.config.links.entries()) add(href, placeOf(hub.configSource, 'links', index));
  checkPublicFiles(evaluation, linker.routes.keys());
  checkLogoAndStyles(evaluation);
  checkAccent(evaluation);
}
