import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Diagnostic, error } from '../../base/diagnostics.ts';
import { quote, shorten } from '../../base/text.ts';
import { MODULE_ENDING, moduleSource, type PlannedHub } from './code-pages.ts';

/** What Astro, Vite and their bundlers add to an error. */
interface BuildError {
  message?: string;
  hint?: string;
  id?: string;
  loc?: { file?: string; line?: number };
  errors?: BuildError[];
}

const UNRESOLVED = /(?:resolve(?: import)?|find (?:module|requested image)|load) ["'`]([^"'`]+)["'`]/i;
const IMPORTER = /["'`] (?:from|in) ["']?([^"'\n]+?)["']?\.?(?:\n|$)/;
const NAMED = /(\w+) is not (?:defined|a function)|component `(\w+)`|"(\w+)" is not exported|\(reading '(\w+)'\)/;

/** The page that code-page.astro began to render last. */
const renderingPage = (): string | undefined => (globalThis as { perfhubCodePage?: string }).perfhubCodePage;

const linesOf = (path: string): string[] => (existsSync(path) ? readFileSync(path, 'utf8').split(/\r?\n/) : []);

/** An error from Astro as a diagnostic, placed in the author's own file as closely as it allows. */
export async function compileProblem(
  thrown: unknown,
  { hub, site }: PlannedHub,
  page = renderingPage(),
): Promise<Diagnostic> {
  if (process.env.PERFHUB_DEBUG) console.error(thrown);
  const outer: BuildError = thrown instanceof Error ? thrown : { message: String(thrown) };
  const { message = '', hint, id, loc } = outer.errors?.[0] ?? outer;
  const text = stripVTControlCharacters(message);
  const root = realpathSync(hub.root);

  const blamed = [loc?.file, id, IMPORTER.exec(text)?.[1]]
    .flatMap((path) => path?.split('?')[0] ?? [])
    .flatMap((path) => [resolve(root, path), resolve(path)])
    .find(
      (path) =>
        !path.endsWith('code-page.astro') &&
        !path.includes('node_modules') &&
        existsSync(path.replace(MODULE_ENDING, '')),
    );
  const unresolved = UNRESOLVED.exec(text)?.[1];
  const clue = unresolved ?? NAMED.exec(text)?.slice(1).find(Boolean);
  const pages = site.codePages.map(({ file }) => file);
  const file = blamed
    ? relative(root, blamed.replace(MODULE_ENDING, '')).replaceAll(sep, '/')
    : (page ??
      pages.find((name) => clue && linesOf(resolve(root, name)).some((line) => line.includes(clue))) ??
      pages[0] ??
      '');

  const lines = linesOf(resolve(root, file));
  const lineWith = (part: string | undefined): number =>
    part ? lines.findIndex((line) => line.includes(part)) + 1 : 0;
  const codePage = site.codePages.find((candidate) => candidate.file === file);
  const reported = blamed ? (loc?.line ?? 0) : 0;
  // A page is compiled from generated text, in which its own lines stand elsewhere.
  const ownLine = codePage ? lineWith((await moduleSource(hub, codePage)).split('\n')[reported - 1]?.trim()) : reported;
  const place = { file, line: lineWith(clue) || ownLine || 1 };

  if (unresolved) {
    return error(
      'import-not-found',
      place,
      `The import ${quote(unresolved)} leads nowhere.`,
      /^[./]/.test(unresolved)
        ? 'Correct the path, which starts from this file.'
        : 'Install the package in the hub, or correct its name.',
    );
  }
  const summary = text
    .replaceAll(MODULE_ENDING, '')
    .replaceAll(`${root}${sep}`, '')
    .split('\n')
    .slice(0, 2)
    .join(' ')
    .trim();
  return error(
    'page-code-failed',
    place,
    `${codePage ? "This page's code, or a component that it uses," : 'This file'} failed: ${shorten(summary, 300)}`,
    hint?.split('\n')[0] ?? 'Mend the code. PERFHUB_DEBUG=1 shows the whole error.',
  );
}
