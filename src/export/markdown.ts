import type { Element } from 'hast';
import { type Handle as FromHtml, toMdast } from 'hast-util-to-mdast';
import type { Html, Image, InlineCode, Link, PhrasingContent, Text } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { defaultHandlers, type Options, type Handle as ToMarkdown, toMarkdown } from 'mdast-util-to-markdown';
import stringWidth from 'string-width';
import { escapeAddress, escapeAttribute, escapeGfm, escapeText } from './escape.ts';
import { ANCHOR_TAG } from './links.ts';

// `toMdast` would take a bare `html` node for a block and end the paragraph, unless its data names an inline element.
const tag = (value: string): Html => ({ type: 'html', value, data: { hName: 'span' } });

/** Markdown has no sign for it that every renderer knows. */
const asHtml =
  (name: string): FromHtml =>
  (state, node) => [tag(`<${name}>`), ...(state.all(node) as PhrasingContent[]), tag(`</${name}>`)];

const paragraphInBold: FromHtml = (state, node) => ({
  type: 'paragraph',
  children: [{ type: 'strong', children: state.all(node) as PhrasingContent[] }],
});

const FROM_HTML: Record<string, FromHtml> = {
  [ANCHOR_TAG]: (_state, { properties }) =>
    tag(`<a id="${String(properties.id).replace(/[&"<>|]/g, escapeAttribute)}"></a>`),
  ...Object.fromEntries(['sub', 'sup', 'del', 'kbd'].map((name) => [name, asHtml(name)])),
  s: asHtml('del'),
  summary: paragraphInBold,
};

const target = ({ url, title }: Link | Image): string =>
  `(${escapeAddress(url)}${title ? ` "${escapeAttribute(title)}"` : ''})`;

const TO_MARKDOWN: Options['handlers'] = {
  text: ({ value }: Text, _parent, { stack }, info) =>
    // GitHub looks for mathematics after it has read the references, and passes over a dollar only in a span.
    escapeText(value, info, stack.includes('headingAtx')).replaceAll('&#36;', '<span>&#36;</span>'),
  link: Object.assign(
    ((node: Link, _parent, state, info) =>
      `[${state.containerPhrasing(node, { ...info, before: '[', after: ']' })}]${target(node)}`) satisfies ToMarkdown,
    { peek: () => '[' },
  ),
  image: (node: Image) => `![${escapeAttribute(node.alt ?? '')}]${target(node)}`,
  break: () => '<br />',
  // In a table GFM needs a backslash before the bar, and Python-Markdown would show it.
  inlineCode: (node: InlineCode, parent, state) =>
    state.stack.includes('tableCell') && node.value.includes('|')
      ? `<code>${escapeText(node.value, { before: '>', after: '<' })}</code>`
      : defaultHandlers.inlineCode(node, parent, state),
};

/** A page in the Markdown that Python-Markdown, GFM and MDX have in common. */
export const markdownOf = (page: Element): string =>
  toMarkdown(toMdast({ type: 'root', children: page.children }, { handlers: FROM_HTML }), {
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
    handlers: TO_MARKDOWN,
    bullet: '-',
    rule: '-',
    // Python-Markdown nests a list only by four spaces.
    listItemIndent: 'tab',
  });

/** GitHub's Markdown as a person would type it. `inline` is for a place within a line, which may be a table's cell. */
export function gfmOf(content: Element, place: 'blocks' | 'inline'): string {
  const isInline = place === 'inline';
  const handlers: Options['handlers'] = {
    ...TO_MARKDOWN,
    text({ value }: Text, _parent, _state, { before, after }) {
      const text = escapeGfm(value, { before: isInline && before === '\n' ? '>' : before, after });
      // It takes two dollars to make mathematics.
      return /\$.*\$/.test(text) ? text.replaceAll('$', '<span>&#36;</span>') : text;
    },
    image: (node: Image) => `![${escapeGfm(node.alt ?? '', { before: '[', after: ']' })}]${target(node)}`,
    inlineCode(node: InlineCode, parent, state) {
      const isInCell = state.stack.includes('tableCell');
      // Parsers differ on a backslash before a bar, and a comment in code would mislead whoever looks for markers.
      const hasBar = isInCell ? node.value.includes('\\|') : isInline && node.value.includes('|');
      if (hasBar || /<!--|-->/.test(node.value)) return `<code>${escapeAttribute(node.value)}</code>`;
      const code = defaultHandlers.inlineCode(node, parent, state);
      return isInCell ? code.replaceAll('|', '\\|') : code;
    },
  };
  return toMarkdown(toMdast({ type: 'root', children: [content] }, { handlers: FROM_HTML }), {
    extensions: [gfmToMarkdown({ stringLength: stringWidth })],
    handlers,
    bullet: '-',
    rule: '-',
  }).trimEnd();
}
