import type { Nodes, Paragraph, PhrasingContent, Root, RootContent } from 'mdast';
import { toString as textOf } from 'mdast-util-to-string';
import { type Element, isElement, isHtmlTag, type Page, type Use } from '../model/page.ts';
import { componentOf } from './components/registry.ts';

// MDX decides between block and text by where a tag stands on its line. A reader goes by what the tag is: a claim
// alone on a line is still part of its sentence, and a callout on one line is still a box. This file bridges the two.

const words = (list: string): Set<string> => new Set(list.split(' '));

const INLINE_TAGS = words(
  'a abbr b br cite code del em i img ins kbd mark q s samp small span strong sub sup time u var',
);
const HOLDS_PARAGRAPHS = words(
  'article aside blockquote center dd details div fieldset figcaption figure footer form header li nav section td th',
);
const OTHER_BLOCK_TAGS = words('address dl dt h1 h2 h3 h4 h5 h6 hr ol p pre summary table ul');

const isBlank = (node: Nodes): boolean => node.type === 'text' && node.value.trim() === '';
const space = (): PhrasingContent => ({ type: 'text', value: '\n' });

/** Whether it goes to a named slot of the component around it. */
export const fillsSlot = (element: Element): boolean =>
  element.attributes.some((attribute) => attribute.type === 'mdxJsxAttribute' && attribute.name === 'slot');

/** A page that opens with its own title would show it twice. The layout's heading takes over its id. */
export function withoutTitle(page: Page): { children: RootContent[]; titleId: string | undefined } {
  const { children } = page.tree;
  const first = page.headings[0];
  const isTitle = first?.node.depth === 1 && children.includes(first.node) && textOf(first.node).trim() === page.title;
  return isTitle
    ? { children: children.filter((node) => node !== first.node), titleId: first.anchor }
    : { children, titleId: undefined };
}

export interface Arranged {
  tree: Root;
  /** The page's built-in components, by their nodes in `tree`. */
  uses: Map<Nodes, Use>;
}

/** A copy of the page's tree that makes valid HTML, with ids on its headings. */
export function arrange(page: Page, children: RootContent[]): Arranged {
  const uses = new Map<Nodes, Use>();
  const anchors = new Map<Nodes, string>(page.headings.map(({ node, anchor }) => [node, anchor]));

  /** `either`: only the element's author knows, so it stays where MDX puts it. */
  function roleOf(node: Nodes): 'inline' | 'block' | 'either' {
    if (node.type === 'mdxTextExpression') return 'either';
    if (!isElement(node)) return 'inline';
    const use = page.uses.get(node);
    if (use) return componentOf(use).layout;
    if (fillsSlot(node)) return 'either';
    const name = node.name ?? '';
    if (HOLDS_PARAGRAPHS.has(name) || OTHER_BLOCK_TAGS.has(name)) return 'block';
    const holdsBlocks =
      node.type === 'mdxJsxFlowElement' && node.children.some((child) => child.type !== 'paragraph' && !isLoose(child));
    return INLINE_TAGS.has(name) && !holdsBlocks ? 'inline' : 'either';
  }

  /** Text that MDX took for a block. */
  function isLoose(node: Nodes): boolean {
    return node.type === 'mdxJsxFlowElement' && roleOf(node) === 'inline';
  }

  /** Lifts the blocks out of a paragraph. */
  function split(paragraph: Paragraph): RootContent[] {
    const content = paragraph.children.filter((child) => !isBlank(child));
    if (content.every((child) => roleOf(child) !== 'inline')) return content;
    if (!content.some((child) => roleOf(child) === 'block')) return [paragraph];
    const pieces: RootContent[] = [];
    for (const child of paragraph.children) {
      const last = pieces.at(-1);
      if (roleOf(child) === 'block') pieces.push(child);
      else if (last?.type === 'paragraph') last.children.push(child);
      else if (!isBlank(child)) pieces.push({ type: 'paragraph', children: [child] });
    }
    return pieces;
  }

  /** Joins loose text to the lines around it, as Markdown would have. */
  function asBlocks(nodes: RootContent[]): RootContent[] {
    const blocks: RootContent[] = [];
    let open: { paragraph: Paragraph; last: Nodes } | null = null;
    for (const node of nodes.flatMap((child) => (child.type === 'paragraph' ? split(child) : [child]))) {
      if (node.type !== 'paragraph' && !isLoose(node)) {
        blocks.push(copy(node));
        open = null;
        continue;
      }
      const text = (node.type === 'paragraph' ? node.children : [node]).map(copy) as PhrasingContent[];
      const end = open?.last.position?.end;
      const start = node.position?.start;
      if (open && end && start && start.line <= end.line + 1) {
        open.paragraph.children.push(...(start.offset === end.offset ? [] : [space()]), ...text);
        open.last = node;
      } else {
        open = { paragraph: { type: 'paragraph', children: text }, last: node };
        blocks.push(open.paragraph);
      }
    }
    return blocks;
  }

  const withoutParagraphs = (nodes: RootContent[]): RootContent[] =>
    nodes.flatMap((node, index) => [
      ...(index > 0 ? [space()] : []),
      ...(node.type === 'paragraph' ? node.children : [node]).map(copy),
    ]);

  /** A claim stands in a sentence, so any list or heading inside it gives up its shape. */
  const flatten = (node: RootContent): RootContent[] => {
    if (node.type === 'code') return [{ type: 'inlineCode', value: node.value }];
    if (node.type === 'heading') return [{ type: 'paragraph', children: node.children }];
    return node.type === 'list' || node.type === 'listItem' || node.type === 'blockquote'
      ? node.children.flatMap(flatten)
      : [node];
  };

  function contentOf(element: Element): RootContent[] {
    const isBuiltIn = page.uses.has(element);
    if (element.type === 'mdxJsxTextElement') {
      const isBox = isBuiltIn && roleOf(element) === 'block';
      return isBox ? asBlocks([{ type: 'paragraph', children: element.children }]) : element.children.map(copy);
    }
    if (isBuiltIn && roleOf(element) === 'inline') return withoutParagraphs(element.children.flatMap(flatten));
    const holdsParagraphs = !isHtmlTag(element) || HOLDS_PARAGRAPHS.has(element.name ?? '');
    return holdsParagraphs ? asBlocks(element.children) : withoutParagraphs(element.children);
  }

  function copy(node: RootContent): RootContent {
    if (!('children' in node)) return node;
    if (isElement(node)) {
      const element = { ...node, children: contentOf(node) } as Element;
      const use = page.uses.get(node);
      if (use) uses.set(element, use);
      return element;
    }
    const holdsBlocks = node.type === 'blockquote' || node.type === 'listItem' || node.type === 'footnoteDefinition';
    const inside = holdsBlocks ? asBlocks(node.children) : node.children.map(copy);
    const id = anchors.get(node);
    return { ...node, children: inside, ...(id && { data: { hProperties: { id } } }) } as RootContent;
  }

  return { tree: { type: 'root', children: asBlocks(children) }, uses };
}
