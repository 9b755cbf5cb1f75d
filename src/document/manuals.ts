import { toString as plainText } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import type { Evaluation } from '../analysis/evaluation.ts';
import type { Page } from '../model/page.ts';
import { folderOf } from '../model/routes.ts';

interface Chapter {
  /** The heading of the index under which its pages are linked. */
  heading: { title: string; anchor: string } | null;
  pages: Page[];
}

/** A folder of pages that hub.yaml lists under `manuals`. */
export interface Manual {
  /** Its README or index, else its first page. */
  index: Page;
  chapters: Chapter[];
  /** All of them in reading order, from the index on. */
  pages: Page[];
}

/** The index is the table of contents: its links order the pages, and its headings group them. */
function manualOf({ links }: Evaluation, index: Page, pages: Page[]): Manual {
  const unlisted = new Map(pages.filter((page) => page !== index).map((page) => [page.route, page]));
  const chapters: Chapter[] = [{ heading: null, pages: [] }];
  visit(index.tree, (node) => {
    const anchor = index.headings.find((heading) => heading.node === node)?.anchor;
    if (anchor !== undefined) chapters.push({ heading: { title: plainText(node), anchor }, pages: [] });
    const target =
      node.type === 'link' || node.type === 'definition' ? links.get(index.file)?.get(node.url) : undefined;
    const page = target?.kind === 'route' ? unlisted.get(target.route) : undefined;
    if (!page) return;
    unlisted.delete(page.route);
    chapters.at(-1)?.pages.push(page);
  });
  chapters.push({ heading: null, pages: [...unlisted.values()] });
  return {
    index,
    chapters: chapters.filter((chapter) => chapter.pages.length > 0),
    pages: [index, ...chapters.flatMap((chapter) => chapter.pages)],
  };
}

export const manualsOf = (evaluation: Evaluation): Manual[] =>
  [...new Set(evaluation.hub.config.manuals)].flatMap((folder) => {
    const pages = evaluation.hub.pages.filter(({ file }) => folderOf(file) === folder);
    const index = pages.find(({ route }) => route.split('/').length === 2) ?? pages[0];
    return index ? manualOf(evaluation, index, pages) : [];
  });
