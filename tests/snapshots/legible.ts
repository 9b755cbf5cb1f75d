import type { Element, ElementContent } from 'hast';
import { fromHtml } from 'hast-util-from-html';
import { select } from 'hast-util-select';

const WIDTH = 160;

/** A chart's drawing has snapshots of its own, so in a page its opening tag stands for it. */
const isDrawing = (node: Element): boolean => node.tagName === 'svg';

/** Prints markup as it was written, with an element on one line where it fits, and else one child a line. */
function indented(source: string, root: Element, isFolded: (node: Element) => boolean): string {
  const textOf = ({ position }: ElementContent): string => source.slice(position?.start.offset, position?.end.offset);
  const openingOf = (node: Element): string => /^<(?:"[^"]*"|[^>"])*>/.exec(textOf(node))?.[0] ?? `<${node.tagName}>`;

  function oneLine(node: ElementContent): string {
    if (node.type !== 'element' || node.children.length === 0) return textOf(node).replaceAll('\n', '↵');
    return `${openingOf(node)}${isFolded(node) ? '…' : node.children.map(oneLine).join('')}</${node.tagName}>`;
  }

  function lines(node: ElementContent, indent: string): string[] {
    const line = indent + oneLine(node);
    if (node.type === 'text') return node.value.trim() === '' ? [] : [line.replace(/ $/, '␣')];
    if (node.type !== 'element' || node.children.length === 0 || isFolded(node) || line.length <= WIDTH) return [line];
    const children = node.children.flatMap((child) => lines(child, `${indent}  `));
    return [indent + openingOf(node), ...children, `${indent}</${node.tagName}>`];
  }
  return `${lines(root, '').join('\n')}\n`;
}

function partOf(source: string, selector: string, isFolded: (node: Element) => boolean): string {
  const root = select(selector, fromHtml(source));
  if (!root) throw new Error(`There is no <${selector}>.`);
  return indented(source, root, isFolded);
}

/** A page's `<main>`, without its drawings. */
export const legiblePage = (html: string): string => partOf(html, 'main', isDrawing);

const STYLE = /(?<=<style>).*?(?=<\/style>)/s;

/** An SVG file that still opens, with its style moved to the sheet at `sheet`. */
export const legibleSvg = (svg: string, sheet: string): string =>
  partOf(svg.replace(STYLE, `@import "${sheet}";`), 'svg', () => false);

/** The different styles of these SVG files, with one rule a line. */
export const legibleStyles = (svgs: string[]): string =>
  [...new Set(svgs.map((svg) => STYLE.exec(svg)?.[0]))].join('').replace(/\}+/g, '$&\n');

/** JSON with numbers to ten digits, since the last ones may differ between machines, and short objects on one line. */
export function legibleJson(value: unknown): string {
  const rounded = (_: string, part: unknown): unknown => (typeof part === 'number' ? +part.toPrecision(10) : part);
  const flat = /\{(?:"(?:[^"\\]|\\.)*"|[^{}"])*\}/g;
  return `${JSON.stringify(value, rounded, 2).replace(flat, (object) => object.replace(/\n */g, ' '))}\n`;
}
