// Compiles the package into lib/. It is safe to run while the command is in use: see install.js.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { install } from './install.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const shared = { absWorkingDir: root, bundle: true, format: 'esm', splitting: true, write: false, metafile: true };

const notYetWritten = {
  name: 'not-yet-written',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\..*\.tsx?$/ }, ({ path, resolveDir }) =>
      existsSync(join(resolveDir, path)) ? undefined : { external: true },
    ),
};

const forNode = () =>
  build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts' },
    outdir: 'lib',
    chunkNames: 'chunks/[name]-[hash]',
    platform: 'node',
    target: 'node20',
    packages: 'external',
    plugins: [notYetWritten],
  });

const forBrowsers = () =>
  build({
    ...shared,
    entryPoints: [
      ...(existsSync(join(root, 'src/site/client')) ? readdirSync(join(root, 'src/site/client')) : [])
        .filter((name) => name.endsWith('.ts') && !name.endsWith('.d.ts'))
        .map((name) => `src/site/client/${name}`),
      ...['src/site/styles/main.css'].filter((file) => existsSync(join(root, file))),
    ],
    outdir: 'lib/assets',
    entryNames: '[name]',
    target: ['es2022', 'chrome123', 'firefox120', 'safari17.5'],
    minify: true,
    legalComments: 'eof',
  });

const [node, browsers] = await Promise.allSettled([forNode(), forBrowsers()]);
// A running command may still load a chunk of the build before this one.
if (node.value) install(node.value.outputFiles, { prune: join(root, 'lib/chunks'), graceMinutes: 15 });
if (browsers.value) install(browsers.value.outputFiles, { prune: join(root, 'lib/assets'), graceMinutes: 0 });
// esbuild has printed its errors.
if (!node.value || !browsers.value) process.exitCode = 1;
