import type { Server } from 'node:http';
import { join } from 'node:path';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { listen } from '../../src/site/build/listen.ts';
import { previewServer } from '../../src/site/build/preview.ts';
import { runCli } from '../support/cli.ts';
import { listFiles, repository, snapshotOf, tempFolder } from '../support/hub.ts';
import { closeContexts, describeWithChromium, newContext } from './chromium.ts';

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 360, height: 740 };

export interface ServedHub {
  /** The folder that the site was built into. */
  out: string;
  /** The address of its front page. */
  url: string;
  /** The routes of all its pages. */
  routes: string[];
  /** Opens a route in a new profile. The test fails on a console error or a request to another host. */
  open(route: string, options?: BrowserContextOptions): Promise<Page>;
  /** Takes the console errors so far, for a test that expects some. */
  takeProblems(): string[];
}

const BASE = '/team/perf/';
const sites = new Map<string, string>();

/** The folder of a hub's site. Hubs with the same files share one build. */
async function builtSite(hub: string): Promise<string> {
  const key = hub === repository ? hub : JSON.stringify(snapshotOf(hub));
  const out = sites.get(key) ?? join(tempFolder(), 'site');
  if (!sites.has(key)) {
    const built = await runCli(['build', '--hub', hub, '--out', out, '--base', BASE]);
    expect(built.status, built.stderr).toBe(0);
    sites.set(key, out);
  }
  return out;
}

/** Builds a hub, and serves it under a base path. */
export async function serve(hub: string): Promise<{ out: string; url: string; server: Server }> {
  const out = await builtSite(hub);
  const server = previewServer(out, BASE, () => {});
  return { out, server, url: `http://127.0.0.1:${await listen(server, { host: '127.0.0.1', port: 0 })}${BASE}` };
}

/** A suite of tests on one hub, which is served under a base path. `hub` is filled in before the first test runs. */
export function describeInBrowser(name: string, makeHub: () => string, suite: (hub: ServedHub) => void): void {
  describeWithChromium(name, () => {
    let server: Server;
    const problems: string[] = [];

    async function open(route: string, options: BrowserContextOptions = {}): Promise<Page> {
      const page = await (await newContext({ viewport: WIDE, ...options })).newPage();
      page.on('console', (message) => message.type() === 'error' && problems.push(`${page.url()}: ${message.text()}`));
      page.on('pageerror', (error) => problems.push(`${page.url()}: ${error.message}`));
      await page.route(
        (url) => url.origin !== new URL(hub.url).origin,
        (request) => {
          problems.push(`${page.url()} asked another host for ${request.request().url()}`);
          return request.abort();
        },
      );
      await page.goto(hub.url + route);
      return page;
    }
    const hub: ServedHub = { out: '', url: '', routes: [], open, takeProblems: () => problems.splice(0) };

    beforeAll(async () => {
      const { out, url, ...served } = await serve(makeHub());
      server = served.server;
      const routes = listFiles(out).flatMap((path) => (path.endsWith('.html') ? path.replace(/index\.html$/, '') : []));
      Object.assign(hub, { out, url, routes });
    });
    afterEach(async () => {
      await closeContexts();
      expect(hub.takeProblems()).toEqual([]);
    });
    afterAll(() => void server?.close());
    suite(hub);
  });
}
