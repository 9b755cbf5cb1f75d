import { remember } from '../base/collections.ts';
import { error } from '../base/diagnostics.ts';
import { slugOf, slugsOf } from '../base/slug.ts';
import type { Page } from '../model/page.ts';
import { folderOf, INDEX_ROUTES } from '../model/routes.ts';
import type { Loader } from './cache.ts';
import { type PageAddress, readPage } from './page.ts';

const KINDS = new Map<string, Page['kind']>([
  ['studies', 'study'],
  ['guides', 'guide'],
  ['scenarios', 'scenario'],
]);

/** A file or folder whose name starts with `_` is there for pages to import. */
export const isPageFile = (file: string): boolean => /\.mdx?$/i.test(file) && !file.includes('/_');

/** A manual keeps its folder's name, and a README stands for its folder there, as it does on GitHub. */
function stepsOf(file: string): string[] {
  const path = file.normalize('NFC').replace(/\.mdx?$/i, '');
  return folderOf(file) === 'content' ? path.split('/').slice(1) : path.replace(/\/readme$/i, '/index').split('/');
}

function addressesOf(files: string[]): PageAddress[] {
  const siblings = new Map<string, string[]>();
  for (const steps of files.map(stepsOf)) {
    for (const [depth, step] of steps.entries()) {
      const folder = steps.slice(0, depth).join('/');
      remember(siblings, folder, () => []).push(step);
    }
  }
  const slugs = new Map([...siblings].map(([folder, names]) => [folder, slugsOf(names)]));

  return files.map((file) => {
    const steps = stepsOf(file);
    const kind = (folderOf(file) === 'content' && steps.length > 1 && KINDS.get(steps[0] ?? '')) || 'free';
    const path = steps.map((step, depth) => slugs.get(steps.slice(0, depth).join('/'))?.(step) ?? step);
    if (kind === 'free' && steps.at(-1) === 'index') path.pop();
    if (kind === 'scenario') path.splice(2, path.length, slugOf(steps.slice(2).join('/')));
    return {
      file,
      kind,
      id: steps.slice(kind === 'free' ? 0 : 1).join('/'),
      route: path.map((step) => `${step}/`).join(''),
    };
  });
}

export function loadPages(loader: Loader, files: string[]): Page[] {
  const generated = Object.values(INDEX_ROUTES).filter((route) => route !== INDEX_ROUTES.home);
  const owners = new Map<string, string>(generated.map((route) => [route, 'a page that perfhub generates']));
  const pages: Page[] = [];
  const addresses = addressesOf(files);
  loader.store?.expectPages(loader.root, addresses);
  for (const address of addresses) {
    const { file, route } = address;
    const owner = route.startsWith(INDEX_ROUTES.data) ? "the datasets' pages" : owners.get(route.toLowerCase());
    if (owner) {
      const message = `This page's address, /${route}, belongs to ${owner}.`;
      loader.diagnostics.push(error('duplicate-name', { file, line: 1 }, message, 'Rename the file.'));
      continue;
    }
    owners.set(route.toLowerCase(), file);
    const page = loader.read(file, (diagnostics) => readPage(loader, address, diagnostics), route);
    if (page) pages.push(page);
  }
  return pages.sort((a, b) => (a.order ?? Number.MAX_VALUE) - (b.order ?? Number.MAX_VALUE));
}
