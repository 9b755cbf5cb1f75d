import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { HookParameters } from 'astro';
import { lookup } from 'mrmime';
import { decodePath } from '../../../base/url.ts';
import { sourceFolders } from '../../../load/hub.ts';
import { isWithin } from '../../../load/paths.ts';
import { basePath } from '../../build/address.ts';
import { isCodePageModule } from '../code-pages.ts';
import { type Host, hostHasRoute, isEmbedded } from '../host.ts';
import { answerFor, notFoundAnswer } from './answer.ts';
import type { LiveHub } from './live-hub.ts';
import { SHOWN_EVENT } from './reloader.ts';

type Server = HookParameters<'astro:server:setup'>['server'];
type Next = (thrown?: unknown) => void;
type Middleware = (request: IncomingMessage, response: ServerResponse, next: Next) => void;

/** Vite's and Astro's own addresses. */
const INTERNAL = /^\/(?:@|__|_image|node_modules\/)/;

function watch(server: Server, live: LiveHub): void {
  const forgetCodePages = (): void => {
    for (const { moduleGraph } of Object.values(server.environments)) {
      for (const [id, module] of moduleGraph.idToModuleMap)
        if (isCodePageModule(id)) moduleGraph.invalidateModule(module);
    }
    // Astro 5 keeps a route's list of pages until some file changes.
    server.watcher.emit('change', join(live.root, '.perfhub-reload'));
  };
  const reload = (): void => {
    forgetCodePages();
    server.ws.send({ type: 'full-reload' });
  };
  server.watcher.add(live.root).on('all', (_, path) => {
    if (sourceFolders(live.root).some((name) => isWithin(join(live.root, name), path))) live.changed(reload);
  });
  server.ws.on(SHOWN_EVENT, async (shown: unknown, client) => {
    const state = await live.state().catch(() => null);
    if (state?.version === shown) return;
    // A page that was being compiled during the change may have been kept as it was.
    forgetCodePages();
    client.send({ type: 'full-reload' });
  });
}

function send(response: ServerResponse, status: number, name: string, content: string | Uint8Array): void {
  const type = lookup(name) ?? 'application/octet-stream';
  response.writeHead(status, {
    'content-type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
    'cache-control': 'no-store',
  });
  response.end(content);
}

function hubMiddleware(server: Server, live: LiveHub, host: Host): Middleware {
  const base = basePath(`${host.config.base}/${host.prefix}`);
  const decodedBase = decodePath(base);

  /** Returns whether it has answered. */
  async function handle(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const [, encoded = '', query = ''] = /^([^?]*)(.*)$/s.exec(request.url ?? '') ?? [];
    const pathname = decodePath(encoded);
    if (INTERNAL.test(pathname) || !`${pathname}/`.startsWith(decodedBase)) return false;
    const path = pathname.slice(decodedBase.length);
    if (!host.publishesHub || hostHasRoute(host, path)) return false;

    const state = await live.state();
    const wantsPage = request.headers.accept?.includes('text/html') === true;
    // Without a prefix, the host's files lie among the hub's, and the hub's errors must not hide them.
    if (!state.site && host.prefix === '' && isEmbedded(host) && !wantsPage) return false;
    let answer = await answerFor(state, path);
    if (answer.kind === 'unknown' && !isEmbedded(host) && (wantsPage || !/\.\w+$/.test(path)))
      answer = await notFoundAnswer(state);
    if (answer.kind === 'code-page') {
      // Only such a page needs Vite to hand out the hub's source files.
      const { allow } = server.config.server.fs;
      const folder = live.root.replaceAll('\\', '/');
      if (!allow.includes(folder)) allow.push(folder);
      const address = `${base}${encodeURI(answer.route)}`;
      request.url = `${host.config.trailingSlash === 'never' ? address.replace(/(?<=.)\/$/, '') : address}${query}`;
    }
    if (answer.kind !== 'content') return false;
    send(response, answer.status, answer.name, answer.content);
    return true;
  }

  return (request, response, next) => {
    handle(request, response).then((hasAnswered) => hasAnswered || next(), next);
  };
}

/** With its log silenced, Astro tells only the browser of a page that failed, so that message is read on its way. */
export function relayCodeErrors(server: Server, live: LiveHub): void {
  const channels = [server.hot, server.environments.client.hot] as { send(...message: unknown[]): void }[];
  for (const channel of new Set(channels)) {
    const sendOn = channel.send.bind(channel);
    channel.send = (...message) => {
      const [{ type, err } = {}] = message as { type?: string; err?: object }[];
      if (type === 'error') live.codeFailed(Object.assign(new Error(), err)).catch(() => {});
      sendOn(...message);
    };
  }
}

/** Serves a hub from Astro's dev server, and reloads the browser when it changes. */
export function serveHub(server: Server, live: LiveHub, host: Host): void {
  watch(server, live);
  const serve = hubMiddleware(server, live, host);
  server.httpServer?.once('listening', () => {
    // The hub goes ahead of Astro, which refuses addresses by the host's rules, but not ahead of Vite's check of the
    // Host header. Both are in place only now.
    const { stack } = server.middlewares;
    const checkHost = stack.find(({ handle }) => /host(?:Check|Validation)/i.test((handle as Middleware).name))
      ?.handle as Middleware | undefined;
    const handle: Middleware = (request, response, next) =>
      checkHost ? checkHost(request, response, () => serve(request, response, next)) : serve(request, response, next);
    stack.unshift({ route: '', handle });
    // A failure is shown to whoever asks for a page.
    live.state().catch(() => {});
  });
}
