import { UsageError } from '../../base/failure.ts';
import { quote } from '../../base/text.ts';
import { decodePath } from '../../base/url.ts';
import type { SiteOptions } from '../site.ts';

export type Address = Pick<SiteOptions, 'base' | 'origin'>;

/** `team/perf` as `/team/perf/`, encoded as in a link. */
export function basePath(typed: string): string {
  const segments = typed
    .split(/[\\/]/)
    .map(decodePath)
    .filter((segment) => segment !== '');
  if (/^[a-z][a-z\d+.-]*:|[?#]/i.test(typed) || segments.some((segment) => /^\.\.?$|[\\/\p{Cc}]/u.test(segment))) {
    throw new UsageError(
      `${quote(typed)} is not a path that a site can be served under.`,
      "Write it from the server's root, as in /team/perf/. A whole address belongs in --site.",
    );
  }
  return ['', ...segments.map(encodeURI), ''].join('/');
}

/** Where a site is served. The path of `site` is the base, unless one is given. */
export function siteAddress(base: string | undefined, site: string | undefined): Address {
  const url = site && URL.canParse(site) ? new URL(site) : null;
  if (site && !/^https?:$/.test(url?.protocol ?? '')) {
    throw new UsageError(`${quote(site)} is not a web address.`, 'Write it whole, as in https://acme.github.io/perf/.');
  }
  return { base: basePath(base ?? url?.pathname ?? '/'), origin: url?.origin ?? null };
}
