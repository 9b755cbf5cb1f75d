import type { Element, ElementContent } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { visit } from 'unist-util-visit';
import { bodyNode } from '../../document/assemble.ts';
import type { DocumentContext } from '../../document/context.ts';
import { NOTE, type Region, type SyncedFile, WORDS_FOLLOW } from '../../model/synced.ts';
import type { ExportContext } from '../context.ts';
import { element, elementsOf, IN_HUB, type Markup } from '../elements.ts';
import { gfmOf } from '../markdown.ts';
import { print } from '../printer.ts';

/** Stands for the author's words while the rest is printed. No label has it, since data files hold no NUL. */
const WORDS = '\0';

export interface RegionContext {
  documents: DocumentContext;
  markdown: ExportContext;
  /** The address of a route of the hub, from the file; undefined where there is none. */
  linkTo(address: string): string | undefined;
  /** The address of an image, which is written beside the file. */
  imageAt(address: string): string | undefined;
}

function settled(markup: Markup, { linkTo, imageAt }: RegionContext): Element {
  const tree = element('div', markup);
  visit(tree, 'element', (node) => {
    const { href, src } = node.properties;
    if (typeof src === 'string' && src.startsWith(IN_HUB)) node.properties.src = imageAt(src);
    if (typeof href === 'string' && href.startsWith(IN_HUB)) node.properties.href = linkTo(href);
    if (node.tagName === 'a' && node.properties.href === undefined) node.tagName = 'span';
  });
  return tree;
}

/** What stands in the paragraphs, for a place within a line. */
const inlineOf = (nodes: ElementContent[]): Markup =>
  nodes.map((node): Markup => {
    if (node.type === 'text') return node.value.replace(/\s*\n\s*/g, ' ');
    if (node.type !== 'element') return null;
    const inside = inlineOf(node.children);
    return /^(?:p|div|span)$/.test(node.tagName) ? inside : element(node.tagName, inside, node.properties);
  });

function inlineText(tree: Element, { setting }: Region): string {
  const inline = elementsOf(inlineOf(tree.children));
  if (setting !== 'html') return gfmOf(element('p', inline), 'inline');
  const html = toHtml(inline, { characterReferences: { useNamedReferences: true } });
  // In an attribute these are left as they are, and could end the line or pass for a marker.
  return html
    .replace(/\s*[\r\n]\s*/g, ' ')
    .replaceAll('<!--', '&lt;!--')
    .replaceAll('-->', '--&gt;')
    .trim();
}

function onLines(markdown: string, { indent }: Region, lineEnd: string): string {
  const lines = markdown === '' ? [] : ['', ...markdown.split('\n'), ''];
  return [...lines.map((line) => (line === '' ? indent.trimEnd() : indent + line)), indent]
    .map((line) => lineEnd + line)
    .join('');
}

/** The author's words, with what their component adds after them. */
function withNote(words: string, printed: string): string {
  const note = printed.slice(printed.indexOf(WORDS) + 1).trim();
  // A line end before the closing marker stays there, with the margin after it.
  const at = words.search(/\s*(?:[\r\n][\s>]*)?$/);
  return note ? `${words.slice(0, at)} ${NOTE.opening}${note}${NOTE.closing}${words.slice(at)}` : words;
}

/** What must stand between a region's markers. */
export function printRegion(page: SyncedFile, region: Region, context: RegionContext): string {
  const { documents, markdown } = context;
  const { opened, setting, start } = region;
  const lineEnd = /\r\n?|\n/.exec(page.text.slice(start))?.[0] ?? /\r\n?/.exec(page.text)?.[0] ?? '\n';
  const content = opened ? documents.nodesOf(opened.use) : bodyNode(documents, page, region.nodes);
  const tree = settled(print(content, { ...markdown, slot: WORDS }), context);
  if (!opened) return setting === 'lines' ? onLines(gfmOf(tree, 'blocks'), region, lineEnd) : inlineText(tree, region);
  if (!opened.isBox) return withNote(opened.words, inlineText(tree, region));
  const words = [WORDS_FOLLOW, ...opened.words.split('\n').map((line) => (line === '' ? '>' : `> ${line}`))].join('\n');
  return onLines(
    gfmOf(tree, 'blocks').replace(WORDS, () => words),
    region,
    lineEnd,
  );
}
