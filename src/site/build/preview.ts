import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { decodePath } from '../../base/url.ts';
import { MANIFEST, readManifest } from './manifest.ts';

/** A function that gives the base of the latest build in `folder`, and calls `onChange` when that is a new one. */
function baseFollower(folder: string, first: string, onChange: (base: string) => void): () => string {
  let base = first;
  let lastStamp = '';
  return () => {
    const found = statSync(join(folder, MANIFEST), { throwIfNoEntry: false });
    const stamp = `${found?.ino} ${found?.size} ${found?.mtimeMs}`;
    const latest = stamp === lastStamp ? base : (readManifest(folder)?.base ?? base);
    lastStamp = stamp;
    if (latest !== base) onChange(latest);
    base = latest;
    return base;
  };
}

/** A server for a built site, which answers as a static host would: under its base, and with the 404 page. */
export function previewServer(folder: string, firstBase: string, onNewBase: (base: string) => void): Server {
  // `dev` looks at the disk for each request, so a later build shows at once.
  const serveFile = sirv(folder, { dev: true });
  const currentBase = baseFollower(folder, firstBase, onNewBase);

  function notFound(response: ServerResponse): void {
    const page = join(folder, '404.html');
    response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' });
    response.end(existsSync(page) ? readFileSync(page) : 'Not found');
  }

  return createServer((request, response) => {
    const base = currentBase();
    const baseSegments = decodePath(base).split('/').slice(0, -1);
    const [pathname = ''] = (request.url ?? '').split('?');
    const segments = pathname.split('/');
    const isInside = baseSegments.every((segment, index) => segment === decodePath(segments[index] ?? ''));
    if (base !== '/' && (pathname === '/' || (isInside && segments.length === baseSegments.length))) {
      response.writeHead(302, { location: base }).end();
    } else if (isInside) {
      request.url = `/${segments.slice(baseSegments.length).join('/')}`;
      serveFile(request, response, () => notFound(response));
    } else {
      notFound(response);
    }
  });
}
