import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { AstroIntegrationLogger } from 'astro';
import type { Evaluation } from '../../analysis/evaluation.ts';
import { type Diagnostic, isError, tidyDiagnostics } from '../../base/diagnostics.ts';
import { Failure } from '../../base/failure.ts';
import { countOf } from '../../base/text.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import type { Hub } from '../../model/hub.ts';
import { emitSite } from '../build/emit-site.ts';
import { filesIn, writeManifest } from '../build/manifest.ts';
import { fileWriter } from '../build/write-files.ts';
import { planSite } from '../plan.ts';
import { type PlannedHub, takeCompiledPage } from './code-pages.ts';
import {
  clashFailure,
  foreseeableClashes,
  formatInHost,
  type Host,
  isEmbedded,
  pageStyleOf,
  siteOptionsOf,
  wouldOverwrite,
} from './host.ts';

export function logProblems(diagnostics: readonly Diagnostic[], root: string, logger: AstroIntegrationLogger): void {
  for (const diagnostic of diagnostics) logger[isError(diagnostic) ? 'error' : 'warn'](formatInHost(diagnostic, root));
}

/** Checks a hub. This runs before Astro empties its out folder, so a failure leaves the last site whole. */
export function checkInHost(hub: Hub, host: Host, logger: AstroIntegrationLogger): Evaluation {
  const evaluation = evaluate(hub, { embedded: isEmbedded(host) });
  logProblems(evaluation.diagnostics, hub.root, logger);
  const errors = evaluation.diagnostics.filter(isError).length;
  if (errors > 0) {
    throw new Failure(
      `The hub has ${countOf(errors, 'error')}, so nothing was built.`,
      'Each is listed above, with its fix.',
    );
  }
  return evaluation;
}

/** Reports what the components found in the host's own pages, all in one pass. */
export function checkComponents(found: Diagnostic[], root: string, logger: AstroIntegrationLogger): void {
  const diagnostics = tidyDiagnostics(found);
  logProblems(diagnostics, root, logger);
  const errors = diagnostics.filter(isError).length;
  if (errors === 0) return;
  throw new Failure(
    `perfhub's components have ${countOf(errors, 'error')}, so the site is incomplete.`,
    'Each is listed above, with its fix.',
  );
}

export async function planInHost(evaluation: Evaluation, hub: Hub, host: Host): Promise<PlannedHub> {
  const site = planSite(evaluation, siteOptionsOf(host, hub));
  const clashes = await foreseeableClashes(host, site);
  if (clashes.length > 0) throw clashFailure(clashes);
  return { hub, site };
}

/** Takes the code pages out of what Astro has generated, before the host's own search can index them. By route. */
export function takeCompiledPages({ site }: PlannedHub, { prefix }: Host, out: string): Map<string, string> {
  const compiled = new Map<string, string>();
  for (const { route } of site.codePages) {
    const html = takeCompiledPage(out, `${prefix}${route}`);
    if (html !== null) compiled.set(route, html);
  }
  return compiled;
}

/** Adds the hub's files to what Astro has built in `out`. */
export async function writeInHost(
  { hub, site }: PlannedHub,
  compiled: Map<string, string>,
  host: Host,
  out: string,
): Promise<void> {
  const clashes = site.codePages
    .filter(({ route }) => !compiled.has(route))
    .map(({ route }) => `${host.prefix}${route}`);
  const options = siteOptionsOf(host, hub);
  const writeFile = fileWriter(out);
  const files: string[] = [];
  const write = (inHub: string, content: string | Uint8Array): void => {
    const path = `${host.prefix}${inHub}`;
    // A server may answer one address from either a.html or a/index.html.
    const twin = path.endsWith('/index.html') ? path.replace(/\/index\.html$/, '.html') : null;
    const isTaken =
      wouldOverwrite(join(out, path), content) || (options.embedded && twin && existsSync(join(out, twin)));
    if (isTaken) clashes.push(path);
    else writeFile(path, content);
    files.push(path);
  };
  await emitSite(site, { ...options, style: pageStyleOf(host), compiled, write });
  if (clashes.length > 0) throw clashFailure(clashes);

  // Where the hub is the whole site, `perfhub build` and `preview` can take over from here.
  if (options.embedded) return;
  const assets = host.config.build.assets;
  if (existsSync(join(out, assets))) for (const file of filesIn(join(out, assets))) files.push(`${assets}/${file}`);
  writeManifest(out, { command: 'build', base: options.base, files });
}
