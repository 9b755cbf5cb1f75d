import { pageFile } from '../../build/page-style.ts';
import { SEARCH_FOLDER } from '../../search.ts';
import type { HubState } from './live-hub.ts';
import { problemsPage, withDevTools } from './problems-page.tsx';

export type Answer =
  /** `name` gives the content's type. */
  | { kind: 'content'; status: number; name: string; content: string | Uint8Array }
  | { kind: 'code-page'; route: string }
  | { kind: 'unknown' };

async function fileAnswer(state: HubState, name: string, status: number): Promise<Answer> {
  const content = await state.site?.files.get(name)?.content();
  if (content === undefined) return { kind: 'unknown' };
  const isPage = typeof content === 'string' && name.endsWith('.html');
  return {
    kind: 'content',
    status,
    name,
    content: isPage ? withDevTools(state.restyle(content), state.diagnostics, state.version) : content,
  };
}

/** What the hub has at a path from its root. A page answers to `a/`, `a`, `a.html` and `a/index.html`. */
export async function answerFor(state: HubState, path: string): Promise<Answer> {
  const { site, diagnostics, version } = state;
  if (!site)
    return { kind: 'content', status: 500, name: 'problems.html', content: problemsPage(diagnostics, version) };
  if (site.files.has(path)) return fileAnswer(state, path, 200);
  if (path.startsWith(SEARCH_FOLDER)) {
    const content = (await state.search()).get(path);
    return content ? { kind: 'content', status: 200, name: path, content } : { kind: 'unknown' };
  }
  const route = path.replace(/(?:(?:^|\/)index)?\.html$|\/$/, '').replace(/.$/s, '$&/');
  if (site.codePages.some((page) => page.route === route)) return { kind: 'code-page', route };
  return fileAnswer(state, pageFile(route), 200);
}

export const notFoundAnswer = (state: HubState): Promise<Answer> => fileAnswer(state, '404.html', 404);
