import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroIntegration } from 'astro';
import * as z from 'zod';
import type { Diagnostic } from '../../base/diagnostics.ts';
import { expected } from '../../base/expected.ts';
import { Failure } from '../../base/failure.ts';
import { suggest } from '../../base/suggest.ts';
import { decodePath } from '../../base/url.ts';
import { loadHub } from '../../load/hub.ts';
import type { Hub } from '../../model/hub.ts';
import { basePath } from '../build/address.ts';
import {
  checkComponents,
  checkInHost,
  logProblems,
  planInHost,
  takeCompiledPages,
  writeInHost,
} from './astro-build.ts';
import { addCodePages, type PlannedHub } from './code-pages.ts';
import { provideComponents } from './components/provide.ts';
import { LiveHub } from './dev/live-hub.ts';
import { relayCodeErrors, serveHub } from './dev/serve.ts';
import { withoutStackTrace } from './failure.ts';
import { type Host, type QuotedHub, quotedHub } from './host.ts';
import { addMdx } from './mdx.ts';
import { keepOutOfSitemap } from './sitemap.ts';

export interface PerfhubOptions {
  /** The folder that holds `content/` and `data/`, from the Astro project's root. Default: that root. */
  hub?: string | URL;
  /** The path of the hub within the site, such as `perf`. Default: none, so the hub is the site. */
  prefix?: string;
  /** Whether the site gains the hub's pages. Without them it can still use `perfhub/components`. Default: true. */
  pages?: boolean;
}

const optionsSchema = z.strictObject({
  hub: z.union([z.string(), z.instanceof(URL)]).default('.'),
  prefix: z.string().default(''),
  pages: z.boolean().default(true),
});

function settle(options: PerfhubOptions, projectRoot: URL): { root: string; prefix: string; pages: boolean } {
  const { data, error } = optionsSchema.safeParse(options);
  if (!data) {
    const unknown = error.issues.find((issue) => issue.code === 'unrecognized_keys')?.keys[0];
    throw unknown === undefined
      ? new Failure("perfhub's options are not valid.", "Write them as in perfhub({ hub: 'perf', prefix: 'perf' }).")
      : new Failure(
          `perfhub has no option "${unknown}".`,
          suggest(unknown, Object.keys(optionsSchema.shape), 'options'),
        );
  }
  const hub = data.hub instanceof URL ? fileURLToPath(data.hub) : data.hub.replaceAll('\\', sep);
  const root = resolve(fileURLToPath(projectRoot), hub);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure(
      `There is no folder ${root}.`,
      "Set perfhub's option hub to the folder that holds content/ and data/.",
    );
  }
  return { root, prefix: decodePath(basePath(data.prefix).slice(1)), pages: data.pages };
}

/** `report` takes the dev server's problems after each change, in place of Astro's log. */
export function hubIntegration(
  options: PerfhubOptions,
  report?: (diagnostics: Diagnostic[]) => void,
): AstroIntegration {
  // Each hook adds what Astro tells it, before any of it is read.
  const host = { routes: [] as Host['routes'] } as Host;
  let hub: Hub | undefined;
  let planned: PlannedHub | undefined;
  let quoted: QuotedHub | undefined;
  const componentProblems: Diagnostic[] = [];
  let compiled = new Map<string, string>();
  let live: LiveHub | undefined;

  return {
    name: 'perfhub',
    hooks: {
      'astro:config:setup': (setup) =>
        withoutStackTrace(() => {
          const { root, prefix, pages } = settle(options, setup.config.root);
          Object.assign(host, { prefix, publishesHub: pages });
          const log = (diagnostics: Diagnostic[]): void => logProblems(diagnostics, root, setup.logger);
          if (setup.command === 'dev') {
            live = new LiveHub(root, host, report ?? log);
            // The command has no pages but the hub's, which need no import.
            if (!report) provideComponents(setup, root, host, { current: live.state.bind(live), report: log });
            if (!pages) return;
            addCodePages(setup, prefix, () => live?.planned ?? null);
            addMdx(setup, false);
          } else if (setup.command === 'build') {
            hub = loadHub(root);
            provideComponents(setup, root, host, {
              current: () => expected(quoted, 'a checked hub'),
              report: (diagnostics) => componentProblems.push(...diagnostics),
            });
            if (!pages || !hub.pages.some(({ hasCode }) => hasCode)) return;
            addCodePages(setup, prefix, () => planned ?? null);
            addMdx(setup, true);
            keepOutOfSitemap(setup, host, () => planned);
          }
        }),
      'astro:routes:resolved'({ routes }) {
        host.routes = routes;
      },
      'astro:config:done'({ config }) {
        host.config = config;
      },
      'astro:server:setup'({ server }) {
        if (live) serveHub(server, live, host);
        if (live && report) relayCodeErrors(server, live);
      },
      'astro:build:start': ({ logger }) =>
        withoutStackTrace(async () => {
          if (!hub) return;
          const evaluation = checkInHost(hub, host, logger);
          if (host.publishesHub) planned = await planInHost(evaluation, hub, host);
          quoted = quotedHub(evaluation, planned?.site ?? null, host);
        }),
      'astro:build:generated': ({ dir, logger }) =>
        withoutStackTrace(() => {
          if (hub) checkComponents(componentProblems, hub.root, logger);
          if (planned) compiled = takeCompiledPages(planned, host, fileURLToPath(dir));
        }),
      'astro:build:done': ({ dir, logger }) =>
        withoutStackTrace(async () => {
          if (!planned) return;
          await writeInHost(planned, compiled, host, fileURLToPath(dir));
          logger.info(`Wrote the hub to /${host.prefix}`);
        }),
    },
  };
}

/** The Astro integration, which adds a hub to a site. */
export const perfhub = (options: PerfhubOptions = {}): AstroIntegration => hubIntegration(options);
