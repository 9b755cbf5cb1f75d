import type { Root, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import { attempt, type Diagnostic, error } from '../../base/diagnostics.ts';
import { COMPONENTS, componentOf, isComponentName } from '../../document/components/registry.ts';
import { type Element, isElement, type Use } from '../../model/page.ts';
import { NOTE, type Region, type SyncedFile, WORDS_FOLLOW } from '../../model/synced.ts';
import { assignAnchors } from '../anchors.ts';
import { readBody } from '../body.ts';
import { readFigureTitles, readPropCaptions } from '../captions.ts';
import { parseMarkdown, parseMdx } from '../markdown.ts';
import { shallowTree } from '../nesting.ts';
import { outsideStudy } from '../outside.ts';
import { type DataProps, readDeclarations } from './declarations.ts';
import { findRegions, hasMarkdown, LINE_END, type Marked } from './markers.ts';

const NOTES = new RegExp(` ?${NOTE.opening}.*?${NOTE.closing}`, 'g');
const IN_ONE_MARKER = 'Write the whole of it in the marker: <!-- perfhub: <Claim …>… <Value … /></Claim> -->.';

interface Parsed {
  marked: Marked;
  /** A fragment around what the marker holds. */
  holder: Element;
  opened: { element: Element; words: string } | null;
}

/** Moves a piece that was parsed by itself to its lines in the file. */
function placedAt(tree: Root, line: number): RootContent[] {
  visit(tree, (node) => {
    if (!node.position) return;
    const { start, end } = node.position;
    node.position = { start: { ...start, line: start.line + line - 1 }, end: { ...end, line: end.line + line - 1 } };
  });
  return tree.children;
}

/** What the author wrote in a region, without what perfhub has added to it. */
function wordsIn(typed: string, { indent }: Marked, isBox: boolean): string {
  if (!isBox) return typed.replace(NOTES, '');
  const [, quoted] = typed.split(WORDS_FOLLOW);
  const depth = indent.split('>').length - 1;
  const margin = new RegExp(depth > 0 ? `^(?:[ \\t]*>){${depth}} ?` : `^[ \\t]{0,${indent.length}}`);
  const lines = (quoted ?? typed).split(LINE_END).map((line) => line.replace(margin, ''));
  return (quoted === undefined ? lines : lines.map((line) => line.replace(/^ *> ?/, ''))).join('\n').trim();
}

function parseRegion(text: string, file: string, marked: Marked, diagnostics: Diagnostic[]): Parsed | null {
  const { source, line, firstLine, start, end } = marked;
  const name = /^\s*<([A-Z]\w*)(?:"[^"]*"|'[^']*'|[^"'>])*(?<!\/)>\s*$/.exec(source)?.[1] ?? '';
  const problems: Diagnostic[] = [];
  const whole = name ? `${source.trimEnd()}</${name}>` : source;
  const tree = attempt(problems, () => shallowTree(file, () => parseMdx(whole, file, problems)));
  diagnostics.push(...problems.map((problem) => ({ ...problem, line: problem.line + line - 1 })));
  if (!tree) return null;
  const holder = { type: 'mdxJsxFlowElement', name: null, attributes: [], children: placedAt(tree, line) } as Element;
  const [first] = holder.children;
  const element = first?.type === 'paragraph' ? first.children[0] : first;
  if (!isComponentName(name) || !COMPONENTS[name].holdsProse || !element || !isElement(element))
    return { marked, holder, opened: null };

  const words = wordsIn(text.slice(start, end), marked, COMPONENTS[name].layout === 'block');
  if (/^[\s>]*$/.test(words)) {
    const fix = 'Write them between the two markers. A claim whose tag ends in /> writes its own.';
    diagnostics.push(error('misplaced-component', { file, line }, `<${name}> has no words.`, fix));
    return null;
  }
  // Without the margin of the list item or the quote around them.
  const bare = words.replace(LINE_END, '\n').replace(/^[ \t>]+/gm, '');
  element.children = placedAt(parseMarkdown(bare), firstLine) as Element['children'];
  return { marked, holder, opened: { element, words } };
}

function usesIn(holder: Element, uses: Map<Element, Use>): Use[] {
  const found: Use[] = [];
  visit(holder, (node) => {
    const use = isElement(node) && uses.get(node);
    if (use) found.push(use);
  });
  return found;
}

function regionOf(
  { marked, holder, opened }: Parsed,
  file: string,
  uses: Map<Element, Use>,
  diagnostics: Diagnostic[],
): Region {
  const { line, start, end, indent, passage, hasOwnLines } = marked;
  const place = { file, line };
  const block = usesIn(holder, uses).find((use) => componentOf(use).layout === 'block');
  const isBlock =
    block !== undefined || holder.children.some(({ type }) => type !== 'paragraph' && !type.startsWith('mdx'));
  if (isBlock && !hasOwnLines) {
    const message = `${block ? `<${block.component}>` : 'What this marker holds'} is a block, and cannot stand within a line.`;
    diagnostics.push(error('misplaced-component', place, message, 'Put each of the two markers on a line of its own.'));
  }
  if (!isBlock && (marked.breaksText || (marked.setting === 'html' && opened && hasMarkdown(opened.words)))) {
    const message = 'Markdown takes a line that starts with a comment as raw HTML, which would break this sentence.';
    const fix = 'Start the line with a word, or put <span></span> before the marker.';
    diagnostics.push(error('region-starts-line', place, message, fix));
  }
  const use = opened && uses.get(opened.element);
  const setting = isBlock ? 'lines' : marked.setting;
  return {
    line,
    start,
    end,
    indent,
    passage,
    setting,
    nodes: holder.children,
    opened: use ? { use, words: opened.words, isBox: isBlock } : null,
  };
}

/** Reads the regions of a Markdown file. A figure's `data` is still the path as it was typed. */
export function readSyncedPage(
  file: string,
  text: string,
  diagnostics: Diagnostic[],
): { page: SyncedFile; data: Map<string, DataProps> } {
  // The parser would drop a byte order mark, and every offset would be one short.
  const mark = text.startsWith('\ufeff') ? 1 : 0;
  const parsed = (attempt(diagnostics, () => findRegions(text.slice(mark), file)) ?? [])
    .map((marked) => ({ ...marked, start: marked.start + mark, end: marked.end + mark }))
    .map((marked) => parseRegion(text, file, marked, diagnostics));
  const read = parsed.filter((region) => region !== null);
  const tree: Root = { type: 'root', children: read.map(({ holder }) => holder) };
  const { data, figures, unreadFigures } = readDeclarations(tree, file, diagnostics);
  const body = readBody(tree, file, diagnostics, IN_ONE_MARKER);
  const page: SyncedFile = {
    ...outsideStudy(file, tree),
    text,
    isWhole: read.length === parsed.length,
    ...body,
    captions: [...readFigureTitles(figures, diagnostics), ...readPropCaptions(body.uses, diagnostics)],
    headings: assignAnchors(tree, body.uses.values(), [], diagnostics),
    figures,
    // A marker that could not be read may have declared any figure.
    unreadFigures: read.length === parsed.length ? unreadFigures : 'all',
    regions: read.map((region) => regionOf(region, file, body.uses, diagnostics)),
  };
  return { page, data };
}
