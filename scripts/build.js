// Compiles the package into lib/. With --package it also writes the type declarations, which take much longer.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { componentFiles, confinedStyles } from './components.js';
import { licences } from './licences.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const lib = join(root, 'lib');
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const shared = { absWorkingDir: root, bundle: true, format: 'esm', write: false, metafile: true };

// These come as hundreds of small modules, and load sooner when bundled.
const BUNDLED = /^(?:(?:micromark|mdast|hast|unist|d3)-|(?:yaml|zod|commander|papaparse|string-width)$)/;

// Zod's messages in fifty languages are never shown, and would be a tenth of what the command compiles at its start.
const withoutLocales = {
  name: 'without-locales',
  setup: ({ onLoad }) => onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {};' })),
};

// Acorn is both imported and required, which would bundle it twice.
const alias = { acorn: createRequire(import.meta.url).resolve('acorn') };

// A package that is imported on demand stays outside the command. Code from V8's cache cannot call `import`, so
// src/cli/code-cache.ts lends it a function, and a module with a `then` resolves to whatever that gives.
const packagesOnDemand = {
  name: 'packages-on-demand',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[^.]/ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path, namespace: 'on-demand' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'on-demand' }, ({ path }) => ({
      contents: `export const then = (resolve, reject) => importPackage(${JSON.stringify(path)}).then(resolve, reject);`,
    }));
  },
};

// One script, because Node 20 can keep the bytecode of a script and not of a module. Each part still runs only once it is imported.
const forTheCommand = () =>
  build({
    ...shared,
    entryPoints: ['src/cli/main.ts'],
    outfile: join(lib, 'command.cjs'),
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['cross-spawn', 'proper-lockfile', 'sirv'],
    plugins: [withoutLocales, packagesOnDemand],
    alias,
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "'use strict';" },
    // Every start reads and hashes all of it.
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: 'none',
  });

/** esbuild leaves regular expressions as they are typed, and one such character makes V8 hold the whole text in two bytes each. */
const inAscii = ({ path, text }) => ({
  path,
  contents: text.replace(/[^\0-~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
});

const forNode = () =>
  build({
    ...shared,
    entryPoints: {
      cli: 'src/cli/launch.ts',
      action: 'src/cli/action/main.ts',
      index: 'src/index.ts',
      'parsing-thread': 'src/site/build/cache/parsing-thread.ts',
      'writing-thread': 'src/site/build/writer/writing-thread.ts',
      reaper: 'src/cli/measure/reaper.ts',
    },
    outdir: lib,
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    platform: 'node',
    target: 'node20',
    external: Object.keys(dependencies).filter((name) => !BUNDLED.test(name)),
    plugins: [withoutLocales],
    alias,
    // Bundled CommonJS still requires Node's own modules.
    banner: {
      js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
    },
  });

const inBrowsers = { ...shared, target: ['es2022', 'chrome123', 'firefox120', 'safari17.5'], minify: true };
const assets = { ...inBrowsers, outdir: join(lib, 'assets'), entryNames: '[name]', legalComments: 'eof' };

async function forBrowsers() {
  const [pages, search] = await Promise.all([
    build({
      ...assets,
      // Whatever these load on demand is named after its content.
      entryPoints: ['src/site/client/main.ts', 'src/site/styles/main.css', 'src/site/styles/parts/*.css'],
      splitting: true,
    }),
    // One file, so that a page can ask for it again under another address after a failure.
    build({ ...assets, entryPoints: ['src/site/client/features/search.ts'] }),
  ]);
  return { ...pages, outputFiles: [...pages.outputFiles, ...search.outputFiles] };
}

const forHosts = () =>
  build({
    ...inBrowsers,
    entryPoints: ['src/site/astro/components/styles.css'],
    outdir: join(lib, 'components'),
    plugins: [confinedStyles],
    // The host's own tools process this sheet, and may be older.
    supported: { nesting: false },
  });

/** The files that follow from the schemas and from the registry of components. */
async function generatedFiles() {
  const contents =
    "export * from './src/load/json-schema.ts'; export * from './src/site/astro/components/prop-types.ts';";
  const { outputFiles } = await build({ ...shared, stdin: { contents, resolveDir: root }, plugins: [withoutLocales] });
  const { jsonSchemas, componentPropTypes } = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
  );
  return [
    ...[...jsonSchemas()].map(([name, schema]) => [`schemas/${name}.json`, `${JSON.stringify(schema, null, 2)}\n`]),
    ...componentFiles(root, componentPropTypes()).map(([name, text]) => [`components/${name}`, text]),
  ].map(([path, text]) => ({ path: join(lib, path), contents: text }));
}

const [command, node, browsers, hosts, generated] = await Promise.all([
  forTheCommand(),
  forNode(),
  forBrowsers(),
  forHosts(),
  generatedFiles(),
]).catch((thrown) => {
  // esbuild has printed its own errors.
  if (!thrown.errors) console.error(thrown);
  process.exit(1);
});

/** What tells a build's cache that it comes from other code: a digest of ours, and the packages that are not in it. */
function identity() {
  const digest = createHash('sha256');
  for (const { contents } of [...command.outputFiles, ...browsers.outputFiles]) digest.update(contents);
  const packages = Object.keys(command.metafile.inputs).flatMap(
    (input) => /^on-demand:((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? [],
  );
  return JSON.stringify({ digest: digest.digest('hex'), packages: [...new Set(packages)].sort() });
}

const files = [
  { path: join(lib, 'command.json'), contents: identity() },
  ...command.outputFiles.map(inAscii),
  ...node.outputFiles,
  ...browsers.outputFiles,
  ...hosts.outputFiles,
  ...generated,
  { path: join(lib, 'code-page.astro'), contents: readFileSync(join(root, 'src/site/astro/code-page.astro')) },
  {
    path: join(lib, 'THIRD-PARTY-LICENSES.txt'),
    contents: licences(root, [command.metafile, node.metafile, browsers.metafile]),
  },
];
// What has not changed is left alone, since another test run or a server may be reading it.
for (const { path, contents } of files) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}
// These are named after their content, so those of earlier builds would pile up.
const current = new Set(files.map(({ path }) => path));
for (const folder of ['assets', 'chunks']) {
  for (const path of readdirSync(join(lib, folder)).map((name) => join(lib, folder, name))) {
    if (!current.has(path)) rmSync(path, { recursive: true, force: true });
  }
}

if (process.argv.includes('--package')) {
  rmSync(join(lib, 'types'), { recursive: true, force: true });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', join(root, 'tsconfig.build.json')], { stdio: 'inherit' });
}
