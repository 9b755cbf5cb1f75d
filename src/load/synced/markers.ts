import type { Html, Nodes, Parents, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { type Diagnostic, error, Problem } from '../../base/diagnostics.ts';
import type { Span } from '../../model/synced.ts';
import { findMergeMarker } from '../../tables/decode.ts';
import { parseMarkdown } from '../markdown.ts';
import { shallowTree } from '../nesting.ts';

const COMMENT = /<!--(.*?)(-->|$)/gs;
const OPENING = /^\s*perfhub:(.*<.*)$/s;
const CLOSING = /^\s*\/perfhub\s*$/;
const MISTYPED = /^\s*(?:\/\s*perfhub\b|perfhub\b\W*<[A-Z])/i;
const HOLDS_BLOCKS: readonly Nodes['type'][] = ['root', 'blockquote', 'listItem', 'footnoteDefinition'];
const FORM = 'Write a region as <!-- perfhub: <Value … /> --> and <!-- /perfhub -->.';

export const LINE_END = /\r\n?|\n/g;

interface Marker {
  /** What an opening marker holds; null in a closing one. */
  source: string | null;
  start: number;
  end: number;
  line: number;
  node: Html;
  parent: Parents;
  passage: number;
}

export interface Marked extends Span {
  source: string;
  /** The line on which the opening marker ends. */
  firstLine: number;
  /** Whether it is on lines of its own, or can be moved onto them without touching a byte outside it. */
  hasOwnLines: boolean;
  /** Whether a marker at the start of a line breaks the sentence that it stands in. */
  breaksText: boolean;
}

const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;
const endOf = (node: Nodes): number => node.position?.end.offset ?? 0;
const lineEndsIn = (text: string): number => text.match(LINE_END)?.length ?? 0;

const lineUpTo = (text: string, offset: number): string =>
  text.slice(Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1, offset);

const isRaw = ({ parent }: Marker): boolean => HOLDS_BLOCKS.includes(parent.type);

/** Every comment that is a marker. The parser has the last word on what is a comment, so code holds none. */
function findMarkers(text: string, file: string, problems: Diagnostic[]): Marker[] {
  const markers: Marker[] = [];
  const tree: Root = shallowTree(file, () => parseMarkdown(text)) ?? { type: 'root', children: [] };
  const code: [number, number][] = [];
  let passage = 0;
  visit(tree, (node, _, parent) => {
    if (parent === tree) passage = startOf(node);
    if (node.type === 'code' && /^[`~]/.test(text.charAt(startOf(node)))) code.push([startOf(node), endOf(node)]);
    if ((node.type !== 'html' && node.type !== 'text') || !parent) return;
    const typed = text.slice(startOf(node), endOf(node));
    for (const { 0: whole, 1: inside = '', 2: ending, index } of typed.matchAll(COMMENT)) {
      const source = OPENING.exec(inside)?.[1] ?? null;
      // Where a comment never ends, the parser has cut its text off at the component.
      const isMarker = source !== null || CLOSING.test(inside) || (!ending && /^\s*perfhub:/.test(inside));
      if ((!isMarker && !MISTYPED.test(inside)) || typed[index - 1] === '\\') continue;
      const start = startOf(node) + index;
      const line = (node.position?.start.line ?? 1) + lineEndsIn(typed.slice(0, index));
      const refuse = (message: string, fix: string) =>
        problems.push(error('region-marker', { file, line }, message, fix));
      if (node.type === 'text' || !ending)
        refuse('This marker never ends.', 'End it with --> in the same paragraph. In a table, write each | as \\|.');
      else if (!isMarker) refuse('This comment is not quite a marker.', FORM);
      else if (!HOLDS_BLOCKS.includes(parent.type) && inside.includes('--'))
        refuse('Within a line, older Markdown takes a comment that holds -- for text.', 'Write -&#45; in its place.');
      else markers.push({ source, start, end: start + whole.length, line, node, parent, passage });
    }
  });
  // A code block may show a conflict.
  const prose = code.reduce(
    (rest, [start, end]) => rest.slice(0, start) + rest.slice(start, end).replace(/[<>]/g, ' ') + rest.slice(end),
    text,
  );
  const conflict = findMergeMarker(prose.replace(LINE_END, '\n'), file);
  if (conflict) throw new Problem(conflict);
  return markers;
}

function pairUp(markers: Marker[], file: string, problems: Diagnostic[]): [Marker, Marker][] {
  const pairs: [Marker, Marker][] = [];
  const refuse = (marker: Marker, message: string, fix: string) =>
    problems.push(error('region-marker', { file, line: marker.line }, message, fix));
  let open: Marker | null = null;
  for (const marker of markers) {
    if (marker.source === null) {
      if (open) pairs.push([open, marker]);
      else refuse(marker, 'This marker closes no region.', `Remove it. ${FORM}`);
      open = null;
    } else if (open) {
      const fix = `Close that one with <!-- /perfhub -->. To nest components, write them all in one marker: <!-- perfhub: <Claim …>… <Value … /></Claim> -->.`;
      refuse(marker, `This marker stands inside the region that opens on line ${open.line}.`, fix);
      return pairs;
    } else open = marker;
  }
  if (open) refuse(open, 'This region is never closed.', 'End it with <!-- /perfhub -->, outside any code.');
  return pairs;
}

/** Whether a paragraph runs right up to the marker's line, or on from it. */
function touchesText({ node, parent }: Marker, side: -1 | 1): boolean {
  const other = parent.children[(parent.children as Nodes[]).indexOf(node) + side];
  const [above, below] = side < 0 ? [other, node] : [node, other];
  return other?.type === 'paragraph' && below?.position?.start.line === (above?.position?.end.line ?? 0) + 1;
}

/** Whether these words would read differently as raw HTML. */
export function hasMarkdown(words: string): boolean {
  const [first] = parseMarkdown(`. ${words}`).children;
  const parts: Nodes[] = first?.type === 'paragraph' ? first.children : [];
  return /\\[!-/:-@[-`{-~]/.test(words) || parts.some(({ type }) => type !== 'text' && type !== 'html');
}

function markedBy(text: string, open: Marker, close: Marker, pairs: [Marker, Marker][]): Marked {
  const indent = lineUpTo(text, startOf(open.node)).replace(/[^>\s]/g, ' ');
  const restOfLine = ({ end }: Marker): string => /^[^\r\n]*/.exec(text.slice(end))?.[0] ?? '';
  const startsBlock = (marker: Marker): boolean =>
    isRaw(marker) && text.slice(startOf(marker.node), marker.start).trim() === '';
  const startsLine = (marker: Marker): boolean =>
    startsBlock(marker) || (isRaw(marker) && /^[\s>]*$/.test(lineUpTo(text, marker.start)));
  const hasOwnLines = startsLine(open) && restOfLine(close).trim() === '';
  const isOnLines = hasOwnLines && restOfLine(open).trim() === '' && open.node !== close.node;

  // What stands in a region is rewritten to suit, so only the rest of the line counts.
  const outsideRegions = ({ node }: Marker): string =>
    pairs
      .filter(([from, to]) => from.node === node && to.node === node)
      .reduceRight(
        (rest, [from, to]) => rest.slice(0, from.end - startOf(node)) + rest.slice(to.start - startOf(node)),
        text.slice(startOf(node), endOf(node)),
      );
  const breaks = (marker: Marker): boolean =>
    startsBlock(marker) && (touchesText(marker, 1) || hasMarkdown(outsideRegions(marker)));
  const breaksText = (startsBlock(open) && touchesText(open, -1)) || (!isOnLines && (breaks(open) || breaks(close)));

  const quotes = new RegExp(`\\n(?:[ \\t]*>){${indent.split('>').length - 1}}`, 'g');
  const source = (open.source ?? '').replace(LINE_END, '\n').replace(quotes, '\n');
  return {
    line: open.line,
    firstLine: open.line + lineEndsIn(text.slice(open.start, open.end)),
    start: open.end,
    end: close.start,
    setting: isOnLines ? 'lines' : isRaw(open) ? 'html' : 'text',
    indent,
    passage: open.passage,
    source: open.parent.type === 'tableCell' ? source.replaceAll('\\|', '|') : source,
    hasOwnLines,
    breaksText,
  };
}

/** The regions of a Markdown file. Throws a Problem unless every marker is in order. */
export function findRegions(text: string, file: string): Marked[] {
  const problems: Diagnostic[] = [];
  const markers = findMarkers(text, file, problems);
  // A marker that could not be read would leave its partner alone.
  const pairs = problems.length > 0 ? [] : pairUp(markers, file, problems);
  if (problems.length > 0) throw new Problem(...problems);
  return pairs.map(([open, close]) => markedBy(text, open, close, pairs));
}
