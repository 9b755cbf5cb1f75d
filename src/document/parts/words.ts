import type { Nodes } from 'mdast';
import { isWordless } from '../../analysis/claims/claim.ts';
import type { Hub } from '../../model/hub.ts';
import { isElement, type Page } from '../../model/page.ts';
import { code, joined } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { Content, NodeOf } from '../nodes.ts';

const TAGS: Partial<Record<Nodes['type'], NodeOf<'phrase'>['tag']>> = {
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
};

/** Words from a page, to show elsewhere: with their emphasis and their numbers, and with no links or ids. */
export function wordsOf(context: DocumentContext, page: Page, node: Nodes): Content {
  const use = isElement(node) ? page.uses.get(node) : undefined;
  if (use && context.evaluation.quotes.has(use)) return context.nodesOf(use);
  const claim = use && context.evaluation.claims.get(use);
  if (claim && isWordless(use)) return claim.text;
  if (node.type === 'text') return node.value;
  if (node.type === 'inlineCode' || node.type === 'code') return code(node.value);
  if (node.type === 'image' || node.type === 'imageReference') return node.alt;
  if (node.type === 'break') return ' ';
  if (!('children' in node)) return null;
  const inside = node.children.map((child) => wordsOf(context, page, child));
  const children = node.type === 'mdxJsxFlowElement' || node.type === 'list' ? joined(inside, ' ') : inside;
  const tag = TAGS[node.type];
  return tag ? { type: 'phrase', tag, children } : children;
}

/** Inline Markdown from YAML. */
export function snippet(hub: Hub, text: string): Content {
  const found = hub.snippets.get(text);
  return found ? { type: 'snippet', snippet: found } : text;
}

export const disclaimer = (hub: Hub): Content =>
  hub.config.disclaimer && { type: 'disclaimer', children: snippet(hub, hub.config.disclaimer) };
