import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import type { Diagnostic } from '../../../base/diagnostics.ts';
import { isWithin } from '../../../load/paths.ts';
import { type ListenOptions, listen } from '../../build/listen.ts';
import { STAGING } from '../../build/out-folder.ts';
import { packageFile } from '../../package-files.ts';
import { hubIntegration } from '../integration.ts';
import { withAstroProject } from '../project.ts';

export interface DevOptions extends ListenOptions {
  base: string;
  onReady(port: number): void;
  onChecked(diagnostics: Diagnostic[]): void;
}

/** Tried ahead of Vite, which takes seconds to get that far and hides the system's reason. */
async function freePort(options: ListenOptions): Promise<number> {
  const probe = createServer((socket) => socket.destroy());
  const port = await listen(probe, options);
  await once(probe.close(), 'close');
  return port;
}

/** Serves a hub with Astro's dev server, until the process ends. */
export async function serveDev(root: string, { base, onReady, onChecked, ...options }: DevOptions): Promise<never> {
  const port = await freePort(options);
  const hub = realpathSync(root);
  return withAstroProject(hub, hubIntegration({ hub }, onChecked), async (astro, config) => {
    const allow = [config.root, packageFile('lib'), realpathSync(join(config.root, 'node_modules'))];
    const ignored = (path: string): boolean => isWithin(join(hub, 'dist'), path) || path.includes(STAGING);
    await astro.dev({
      ...config,
      base,
      server: { host: options.host, port },
      vite: { ...config.vite, server: { strictPort: true, fs: { allow }, watch: { ignored } } },
    });
    onReady(port);
    return new Promise<never>(() => {});
  });
}
