import type { ElementContent, Element as HastElement, Nodes as HastNodes, Properties } from 'hast';
import type { Code, Root } from 'mdast';
import { defaultHandlers, type Handlers, type State, toHast } from 'mdast-util-to-hast';
import type { Content, NodeOf } from '../../document/nodes.ts';
import { descendants, type Element } from '../../model/page.ts';
import { highlight, type Token } from './highlight.ts';
import type { Size } from './image-size.ts';
import { closingTag, gapMark, needsCompiler, openingTag } from './own-code.ts';

/** What stands in the HTML tree for something that a Preact component renders. */
export type Insert =
  | { kind: 'built-in'; content: Content }
  | { kind: 'code'; code: Code; tokens: Token[] | null }
  | { kind: 'gap'; opening: string; closing: string };

export const INSERT_TAG = 'perfhub-insert';

export interface Prose {
  tree: HastNodes;
  /** By the `index` of their elements. */
  inserts: Insert[];
  /** The MDX source behind each mark, in a page with code of its own. */
  gaps: string[];
}

/** Where an address leads from the page that is being rendered. */
export type Resolve = (url: string) => string;

type Measure = (url: string) => Size | null;

const SPACE: ElementContent = { type: 'text', value: ' ' };
const URL_ATTRIBUTES = new Set(['href', 'src']);

/** Links and images, with their addresses looked up as typed. */
function linkHandlers(resolve: Resolve, measure?: Measure): Handlers {
  const definition = (state: State, identifier: string) => state.definitionById.get(identifier.toUpperCase());
  const link: Handlers['link'] = (state, node) => defaultHandlers.link(state, { ...node, url: resolve(node.url) });
  const image: Handlers['image'] = (state, node) => {
    const data = { hProperties: { ...measure?.(node.url) } };
    return defaultHandlers.image(state, { ...node, alt: node.alt ?? '', url: resolve(node.url), data });
  };
  const referenceTo =
    (handler: typeof link): typeof link =>
    (state, node, parent) => {
      const { url = '', title } = definition(state, node.identifier) ?? {};
      return handler(state, { ...node, url, title }, parent);
    };
  return { link, image, linkReference: referenceTo(link), imageReference: referenceTo(image) };
}

function propertiesOf(element: Element, resolve: Resolve): Properties {
  return Object.fromEntries(
    element.attributes.flatMap((attribute): [string, string | boolean][] => {
      if (attribute.type !== 'mdxJsxAttribute') return [];
      const { name, value } = attribute;
      if (typeof value === 'string') return [[name, URL_ATTRIBUTES.has(name) ? resolve(value) : value]];
      // The loader has turned every other literal into text, so only `{true}` and `{false}` are left.
      return [[name, value?.value.trim() !== 'false']];
    }),
  );
}

/** The same element with its literal addresses resolved, for the compiler. */
const withResolved = (element: Element, resolve: Resolve): Element => ({
  ...element,
  attributes: element.attributes.map((attribute) =>
    attribute.type === 'mdxJsxAttribute' && URL_ATTRIBUTES.has(attribute.name) && typeof attribute.value === 'string'
      ? { ...attribute, value: resolve(attribute.value) }
      : attribute,
  ),
});

const resolveInHtml = (html: string, resolve: Resolve): string =>
  html.replace(/(\s(?:href|src)=)(?:"([^"]*)"|'([^']*)')/g, (whole, lead, double, single) => {
    const typed: string = (double ?? single).replaceAll('&amp;', '&');
    const url = resolve(typed);
    return url === typed ? whole : `${lead}"${url.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;
  });

/** Inline Markdown from YAML. It is no place for HTML, so `<p99>` stays text. */
export function snippetToHast(tree: Root, resolve: Resolve): Prose {
  const handlers: Handlers = {
    ...linkHandlers(resolve),
    // The stock handler would put a line break after each link, and that shows before a full stop.
    root: (state, node) => state.all(node),
    paragraph: (state, node, parent) => [...(parent?.children[0] === node ? [] : [SPACE]), ...state.all(node)],
    html: (_state, node) => ({ type: 'text', value: node.value }),
  };
  return { tree: toHast(tree, { handlers }), inserts: [], gaps: [] };
}

/** Turns a page's body into an HTML tree. */
export async function bodyToHast(
  { page, tree, components }: NodeOf<'body'>,
  resolve: Resolve,
  measure: Measure,
): Promise<Prose> {
  const tokens = new Map<Code, Token[] | null>();
  let hasHtml = false;
  for (const node of descendants(tree)) {
    if (node.type === 'code') tokens.set(node, await highlight(node));
    hasHtml ||= node.type === 'html';
  }

  const inserts: Insert[] = [];
  const gaps: string[] = [];
  const insert = (content: Insert, inside: ElementContent[] = []): HastElement => ({
    type: 'element',
    tagName: INSERT_TAG,
    properties: { index: String(inserts.push(content) - 1) },
    children: inside,
  });
  const mark = (source: string): string => gapMark(gaps.push(source) - 1);

  function element(state: State, node: Element): ElementContent | ElementContent[] {
    if (components.has(node)) return insert({ kind: 'built-in', content: components.get(node) }, state.all(node));
    if (node.name === null) return state.all(node);
    if (!page.hasCode || !needsCompiler(node))
      return {
        type: 'element',
        tagName: node.name,
        properties: propertiesOf(node, resolve),
        children: state.all(node),
      };
    const opening = mark(openingTag(withResolved(node, resolve)));
    return insert(
      { kind: 'gap', opening, closing: node.children.length > 0 ? mark(closingTag(node)) : '' },
      state.all(node),
    );
  }

  const expression: Handlers['mdxTextExpression'] = (_state, node) =>
    insert({ kind: 'gap', opening: mark(`{${node.value}}`), closing: '' });
  const handlers: Handlers = {
    ...linkHandlers(resolve, measure),
    code: (_state, code) => insert({ kind: 'code', code, tokens: tokens.get(code) ?? null }),
    html: (state, node) => defaultHandlers.html(state, { ...node, value: resolveInHtml(node.value, resolve) }),
    mdxJsxFlowElement: element,
    mdxJsxTextElement: element,
    mdxFlowExpression: expression,
    mdxTextExpression: expression,
    mdxjsEsm: () => undefined,
  };
  const hast = toHast(tree, { handlers, allowDangerousHtml: true });
  // Parsing the HTML keeps a stray end tag from closing the layout around it.
  return { tree: hasHtml ? (await import('hast-util-raw')).raw(hast) : hast, inserts, gaps };
}
