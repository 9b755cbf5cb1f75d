import type { Nodes } from 'mdast';
import type { DocumentContext } from './context.ts';
import { type Content, type NodeOf, nodesOf } from './nodes.ts';
import { wordsOf } from './parts/words.ts';

export interface OutlineEntry {
  id: string;
  title: Content;
  isNested: boolean;
}

function bodyOutline(context: DocumentContext, { page, components }: NodeOf<'body'>): OutlineEntry[] {
  const offsetOf = (node: Nodes): number => node.position?.start.offset ?? 0;
  const headings = page.headings
    .filter(({ node }) => node.depth === 2 || node.depth === 3)
    .map(({ node, anchor }) => ({
      node,
      entries: [{ id: anchor, title: wordsOf(context, page, node), isNested: node.depth === 3 }],
    }));
  const generated = [...components].map(([node, content]) => ({ node, entries: outlineOf(context, content) }));
  return [...headings, ...generated]
    .sort((a, b) => offsetOf(a.node) - offsetOf(b.node))
    .flatMap(({ entries }) => entries);
}

/** A table of contents: the author's headings, the generated sections and their figures. */
export const outlineOf = (context: DocumentContext, content: Content): OutlineEntry[] =>
  nodesOf(content).flatMap((node) => {
    if (typeof node === 'string') return [];
    if (node.type === 'body') return bodyOutline(context, node);
    if (node.type === 'figure' && node.id) return { id: node.id, title: node.title, isNested: true };
    if (node.type !== 'section') return [];
    return [{ id: node.id, title: node.title, isNested: false }, ...outlineOf(context, node.children)];
  });
