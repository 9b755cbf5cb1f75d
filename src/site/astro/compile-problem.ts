import { readFileSync, realpathSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Diagnostic, error } from '../../base/diagnostics.ts';
import { quote, shorten } from '../../base/text.ts';
import { isFile } from '../../load/paths.ts';
import { MODULE_ENDING, type PlannedHub } from './code-pages.ts';

/** What Astro, Vite and their bundlers add to an error. */
interface BuildError {
  message?: string;
  /** The message without its position, from Rollup and from esbuild. */
  originalMessage?: string;
  text?: string;
  type?: string;
  hint?: string;
  id?: string;
  loc?: { file?: string; line?: number };
  errors?: BuildError[];
}

const UNRESOLVED = /(?:resolve(?: import)?|find (?:module|requested image)|load) ["'`]([^"'`]+)["'`]/i;
/** The same, as the dev server says it. */
const UNLOADED = /Failed to load url (.+?) \(resolved id/;
const IMPORTER = /["'`] (?:from|in) ["']?([^"'\n]+?)["']?\.?(?:\n|$)/;
/** The name that a message is about. */
const NAMED = /(\w+) is not (?:defined|a function)|["'`](\w+)["'`]/;

/** These files, and the code that they import by relative paths, nearest first. */
function withImports(paths: string[]): Map<string, string> {
  const found = new Set(paths);
  const texts = new Map<string, string>();
  for (const path of found) {
    if (!isFile(path)) continue;
    const text = readFileSync(path, 'utf8');
    texts.set(path, text);
    for (const [, imported = ''] of text.matchAll(/from\s+["'](\.[^"']+\.(?:astro|mdx|m?[jt]sx?))["']/g)) {
      found.add(resolve(dirname(path), imported));
    }
  }
  return texts;
}

/** The first line, in these files or their imports, that holds `clue`: as code if there is such a line, else at all. */
function findClue(paths: string[], clue: string): { path: string; line: number } | undefined {
  const word = new RegExp(`(?<!\\w)${clue.replace(/[^\w\s]/g, '\\$&')}(?!\\w)`);
  const hits = [...withImports(paths)].flatMap(([path, text]) =>
    text.split('\n').flatMap((source, index) => (word.test(source) ? [{ path, line: index + 1, source }] : [])),
  );
  return hits.find(({ path, source }) => !path.endsWith('.mdx') || /^(?:import|export)\b|[{<]/.test(source)) ?? hits[0];
}

/** An error from Astro as a diagnostic, placed in the author's own file as closely as it allows. */
export function compileProblem(thrown: unknown, { hub, site }: PlannedHub): Diagnostic {
  if (process.env.PERFHUB_DEBUG) console.error(thrown);
  const outer: BuildError = thrown instanceof Error ? thrown : { message: String(thrown) };
  const first = outer.errors?.[0];
  const cause = { ...outer, ...first };
  const message = stripVTControlCharacters(cause.text ?? cause.originalMessage ?? (first ?? outer).message ?? '');
  const root = realpathSync(hub.root);

  const blamed = [cause.loc?.file, cause.id, IMPORTER.exec(message)?.[1]]
    .flatMap((path) => path?.split('?')[0]?.replace(MODULE_ENDING, '') ?? [])
    .flatMap((path) => [resolve(root, path), resolve(path)])
    .find((path) => !/code-page\.astro$|node_modules/.test(path) && isFile(path));
  // Noted by code-page.astro.
  const { perfhubCodePage: rendering } = globalThis as { perfhubCodePage?: string };
  const pages = rendering ? [rendering] : site.codePages.map(({ file }) => file);
  const suspects = blamed ? [blamed] : pages.map((file) => resolve(root, file));

  const unresolved = (UNRESOLVED.exec(message) ?? UNLOADED.exec(message))?.[1];
  const clue = unresolved ?? NAMED.exec(message)?.slice(1).find(Boolean);
  // A page is compiled from generated text, so the compiler's line holds only for other files.
  const line = blamed && !blamed.endsWith('.mdx') ? cause.loc?.line : undefined;
  const found = line === undefined && clue ? findClue(suspects, clue) : undefined;
  const file = relative(root, found?.path ?? suspects[0] ?? root).replaceAll(sep, '/');
  const place = { file, line: found?.line ?? line ?? 1 };

  if (unresolved) {
    const fix = /^[./]/.test(unresolved)
      ? 'Correct the path, which starts from this file.'
      : 'Install the package in the hub, or correct its name.';
    return error('import-not-found', place, `The import ${quote(unresolved)} leads nowhere.`, fix);
  }
  const summary = (message.trim().split('\n')[0] ?? '')
    .replace(/^\[[^\]]+\]:? /, '')
    .replaceAll(MODULE_ENDING, '')
    .replaceAll(`${relative('.', root)}${sep}`, '')
    .replaceAll(`${root}${sep}`, '');
  return error(
    'page-code-failed',
    place,
    `The code here, or code that it imports, failed: ${shorten(summary, 300)}`,
    (cause.type === 'AstroError' && cause.hint?.split('\n')[0]) || 'Mend it. PERFHUB_DEBUG=1 shows the whole error.',
  );
}
