import type { Nodes as HastNodes } from 'hast';
import { raw } from 'hast-util-raw';
import type { Root, RootContent } from 'mdast';
import type { Diagnostic, Place } from '../../../base/diagnostics.ts';
import type { ComponentName } from '../../../document/components/registry.ts';
import { readBody } from '../../../load/body.ts';
import { readPropCaptions } from '../../../load/captions.ts';
import { outsideStudy } from '../../../load/outside.ts';
import type { Element, Study, Use } from '../../../model/page.ts';

/** One rendering of a component in a host's page. */
export interface Call {
  name: ComponentName;
  props: Record<string, string>;
  /** What the host puts on the element around it: a class, and the marks of scoped styles. */
  attributes: Record<string, string>;
  place: Place;
  anchor: string | null;
  /** What stands between its tags: the host's HTML, and the calls within it. */
  inside: (string | Call)[];
}

const PLACEHOLDER = 'perfhub-call';
const BLOCK = /^(?:p|div|li|h[1-6]|td|th|dd|dt|blockquote)$/;
const CODE = /^(?:code|pre|kbd|samp)$/;
const UNREAD = /^(?:script|style|template|svg)$/;

const textOf = (node: HastNodes): string =>
  node.type === 'text' ? node.value : 'children' in node ? node.children.map(textOf).join('') : '';

/** A call as the element that it would be in a hub's page. `elements` gains it, and those within it. */
function elementOf(call: Call, elements: Map<Call, Element>): Element {
  const at = { line: call.place.line, column: 1 };
  const position = { start: at, end: at };
  function asMarkdown(node: HastNodes): RootContent[] {
    if (node.type === 'text') return [{ type: 'text', value: node.value, position }];
    if (node.type === 'root') return node.children.flatMap(asMarkdown);
    if (node.type !== 'element' || UNREAD.test(node.tagName)) return [];
    const inner = node.tagName === PLACEHOLDER && call.inside[Number(node.properties.id)];
    if (typeof inner === 'object') return [elementOf(inner, elements)];
    if (node.tagName === 'br') return [{ type: 'break' }];
    const children = node.children.flatMap(asMarkdown);
    if (CODE.test(node.tagName) && children.every(({ type }) => type !== 'mdxJsxTextElement'))
      return [{ type: 'inlineCode', value: textOf(node) }];
    return BLOCK.test(node.tagName) ? [{ type: 'paragraph', children } as RootContent] : children;
  }

  const html = call.inside
    .map((part, index) => (typeof part === 'string' ? part : `<${PLACEHOLDER} id="${index}"></${PLACEHOLDER}>`))
    .join('');
  const element = {
    type: 'mdxJsxTextElement',
    name: call.name,
    attributes: Object.entries(call.props).map(([name, value]) => ({ type: 'mdxJsxAttribute', name, value })),
    children: html.trim() === '' ? [] : asMarkdown(raw({ type: 'root', children: [{ type: 'raw', value: html }] })),
    position,
  } as Element;
  elements.set(call, element);
  return element;
}

/** Reads a call as a page that holds nothing else. A call whose props are wrong has no use. */
export function readCall(call: Call, diagnostics: Diagnostic[]): { page: Study; uses: Map<Call, Use> } {
  const { file } = call.place;
  const elements = new Map<Call, Element>();
  const tree: Root = { type: 'root', children: [elementOf(call, elements)] };
  const page = { ...outsideStudy(file, tree), ...readBody(tree, file, diagnostics) };
  const uses = new Map<Call, Use>();
  for (const [one, element] of elements) {
    const use = page.uses.get(element);
    // A slot's content may come from another file.
    if (use) uses.set(one, Object.assign(use, { place: one.place, anchor: one.anchor }));
  }
  return { page: { ...page, captions: readPropCaptions(page.uses, diagnostics) }, uses };
}
