import type { MdxJsxAttribute, MdxJsxExpressionAttribute } from 'mdast-util-mdx';
import { fillsSlot } from '../../document/arrange.ts';
import { type Element, isHtmlTag, type Page } from '../../model/page.ts';
import type { CodePageParts } from '../site.ts';

// A page's own elements and expressions are rendered as marks in its HTML. Cutting the HTML at the marks gives the
// MDX that the compiler gets. No text can pass for a mark, since text has its `<` escaped.

const MARK = /<!--perfhub-gap:(\d+)-->/;

/** The mark for the piece of MDX source at this index of a page's gaps. */
export const gapMark = (index: number): string => `<!--perfhub-gap:${index}-->`;

/** Whether only the MDX compiler can render this element. */
export const needsCompiler = (element: Element): boolean =>
  !isHtmlTag(element) ||
  fillsSlot(element) ||
  element.attributes.some(
    (attribute) =>
      attribute.type === 'mdxJsxExpressionAttribute' ||
      (typeof attribute.value === 'object' && attribute.value !== null),
  );

// From the tree and not from the file, where a tag inside a quote has a `>` at the start of each line.
function attributeSource(attribute: MdxJsxAttribute | MdxJsxExpressionAttribute): string {
  if (attribute.type === 'mdxJsxExpressionAttribute') return `{${attribute.value}}`;
  const { name, value } = attribute;
  if (value === null || value === undefined) return name;
  if (typeof value !== 'string') return `${name}={${value.value}}`;
  return `${name}="${value.replace(/[&"\n]/g, (character) => `&#${character.charCodeAt(0)};`)}"`;
}

export const openingTag = (element: Element): string =>
  `<${[element.name ?? '', ...element.attributes.map(attributeSource)].join(' ')}${element.children.length ? '>' : ' />'}`;

export const closingTag = (element: Element): string => `</${element.name ?? ''}>`;

/** Cuts a page's rendered body at its marks. */
export function cutAtGaps(page: Page, body: string, gaps: readonly string[]): Omit<CodePageParts, 'lang' | 'head'> {
  const [before = '', ...rest] = body.split(MARK);
  const after = rest.pop() ?? '';
  const html: string[] = [];
  const lines = rest.flatMap((piece, index) => {
    if (index % 2 === 0) return [gaps[Number(piece)] ?? ''];
    return piece === '' ? [] : [`<Fragment set:html={props.html[${html.push(piece) - 1}]} />`];
  });
  const modules = page.tree.children.flatMap((node) => (node.type === 'mdxjsEsm' ? [node.value] : []));
  // One element around all, because MDX puts a line break between top-level ones, and that shows before a full stop.
  const content = ['<Fragment>', ...lines, '</Fragment>'].join('\n');
  return { before, after, html, mdx: `${[...modules, content].join('\n\n')}\n` };
}
