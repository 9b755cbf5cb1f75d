import { posix } from 'node:path';
import { remember } from '../../base/collections.ts';
import type { Diagnostic } from '../../base/diagnostics.ts';
import { slugOf } from '../../base/slug.ts';
import { decodePath } from '../../base/url.ts';
import type { DocumentContext } from '../../document/context.ts';
import { freeName } from '../../importers/names.ts';
import { INDEX_ROUTES } from '../../model/routes.ts';
import type { SyncedFile } from '../../model/synced.ts';
import type { ExportContext } from '../context.ts';
import { IN_HUB } from '../elements.ts';
import { printRegion, type RegionContext } from './print.ts';

export interface SyncPlan {
  /** The whole file, as it must be. */
  text: string;
  /** The lines of the regions that are not so yet. */
  staleLines: number[];
  /** By file name, each with the line of the first region that shows it. */
  images: Map<string, { svg: string; line: number }>;
  warnings: Diagnostic[];
}

const partsOf = (address: string): [route: string, suffix: string] => {
  const [, route = '', suffix = ''] = /^([^?#]*)(.*)$/s.exec(address.slice(IN_HUB.length)) ?? [];
  return [decodePath(route), suffix];
};

/** Files that share a folder of images each get names of their own. The README beside it has the plain ones. */
function prefixOf(file: string, assets: string): string {
  const way = assets.split('/').filter((step) => step === '..').length;
  const steps = file.replace(/\.[^./]+$/, '').split('/');
  const name = steps.slice(-1 - way).filter((step) => step !== '..' && !/^readme$/i.test(step));
  return name.map((step) => `${slugOf(step.toLowerCase())}-`).join('');
}

/** What a file's regions must hold. `assets` is the way from the file to the folder of its images. */
export function planSync(documents: DocumentContext, page: SyncedFile, assets: string): SyncPlan {
  const { evaluation, hub } = documents;
  const { site } = hub.config;
  const pages = new Set(site ? hub.pages.filter(({ kind }) => kind !== 'scenario').map(({ route }) => route) : []);
  const markdown: ExportContext = { evaluation, medium: 'region', pages, files: new Map(), warnings: [] };
  const plan: SyncPlan = { text: '', staleLines: [], images: new Map(), warnings: [] };
  const names = new Map<string, string>();

  function linkTo(address: string): string | undefined {
    const [route, suffix] = partsOf(address);
    return site && `${site.replace(/\/*$/, '/')}${encodeURI(route)}${suffix}`;
  }

  function imageAt(address: string, line: number): string | undefined {
    const [route] = partsOf(address);
    const draw = markdown.files.get(route);
    if (!draw) return linkTo(address);
    const stem = remember(names, route, () => {
      const own = route
        .replace(INDEX_ROUTES.studies, '')
        .replace(/\.svg$/, '')
        .replace(/[/~]/g, '-');
      return freeName(prefixOf(page.file, assets) + own, names.values());
    });
    remember(plan.images, `${stem}.svg`, () => ({ svg: String(draw()), line }));
    return posix.join(assets, `${stem}.svg`).split('/').map(encodeURIComponent).join('/');
  }

  let done = 0;
  for (const region of page.regions) {
    const context: RegionContext = { documents, markdown, linkTo, imageAt: (address) => imageAt(address, region.line) };
    const content = printRegion(page, region, context);
    if (content !== page.text.slice(region.start, region.end)) plan.staleLines.push(region.line);
    plan.text += page.text.slice(done, region.start) + content;
    done = region.end;
  }
  plan.text += page.text.slice(done);
  // A link to any page of the hub can lead to the published site.
  plan.warnings = markdown.warnings.filter(({ code }) => code !== 'export-link-dropped');
  return plan;
}
