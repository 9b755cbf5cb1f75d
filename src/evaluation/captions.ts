import type { Nodes, Root } from 'mdast';
import type { Evaluation } from '../analysis/evaluation.ts';
import { attempt, type Diagnostic } from '../base/diagnostics.ts';
import { reusable } from '../base/reuse.ts';
import { componentOf } from '../document/components/registry.ts';
import type { Hub } from '../model/hub.ts';
import { type Caption, type Page, shownText } from '../model/page.ts';
import { quoteCaveat } from '../wording/caveats.ts';
import type { FigureIndex } from './figure-index.ts';

export const hasTags = ({ captions }: Page): boolean => captions.some(({ parts }) => parts.length > 1);

/** A caption with its numbers worked out. A tag that gives none stays as it was typed, with a warning. */
function filled(caption: Caption, page: Page, index: FigureIndex, { quotes, diagnostics }: Evaluation): Caption {
  const problems: Diagnostic[] = [];
  const parts = caption.parts.map((part) => {
    if (typeof part === 'string' || !part.use) return part;
    const { use } = part;
    const figureName = use.props.figure as string | undefined;
    const quote = attempt(problems, () => componentOf(use).quote?.(use, index.find(page, figureName, use.place)));
    if (!quote) return part;
    quotes.set(use, quote);
    const caveat = quoteCaveat(quote);
    return { ...part, text: caveat ? `${quote.text} (${caveat})` : quote.text };
  });
  diagnostics.push(...problems.map((problem) => ({ ...problem, severity: 'warning' as const })));
  return { ...caption, parts, shown: parts.map((part) => (typeof part === 'string' ? part : part.text)).join('') };
}

function withCaptions(original: Page, captions: Caption[]): Page {
  const page = { ...original, captions };
  const shown = (text: string): string => shownText(page, text);
  page.title = shown(page.title);
  page.description &&= shown(page.description);
  if (page.kind === 'guide') page.goal &&= shown(page.goal);
  if (page.kind !== 'study') return page;
  return {
    ...page,
    question: page.question && shown(page.question),
    varied: page.varied?.map(shown) ?? null,
    fixed: page.fixed.map(shown),
    notes: page.notes.map(shown),
    figures: page.figures.map((spec) => (spec.title ? { ...spec, title: shownText(page, spec.title, spec.id) } : spec)),
  };
}

/** A page outside the hub, with numbers in place of the components in its props. */
export const withFilledProps = (page: Page, index: FigureIndex, evaluation: Evaluation): Page =>
  hasTags(page)
    ? { ...page, captions: page.captions.map((caption) => filled(caption, page, index, evaluation)) }
    : page;

/** Inline Markdown with text in place of its tags, so that a number such as `~5` is not read as Markdown. */
function withoutTags(node: Nodes, caption: Caption): Nodes {
  if ('children' in node)
    return { ...node, children: node.children.map((child) => withoutTags(child, caption)) } as Nodes;
  if (node.type !== 'html' && node.type !== 'text') return node;
  const value = caption.parts
    .reduce<string>(
      (text, part) => (typeof part === 'string' ? text : text.replaceAll(part.tag, () => part.text)),
      node.value,
    )
    .replace(/<\/?Given>/g, '');
  return value === node.value ? node : { type: 'text', value };
}

const samePage = reusable<Page>();

/** The hub as its readers see it: with numbers in place of the components in its titles and notes. */
export function withFilledCaptions(evaluation: Evaluation, index: FigureIndex): Hub {
  const { hub } = evaluation;
  const snippets = new Map(hub.snippets);
  const fill = <Own extends Page>(page: Own): Own => {
    if (!hasTags(page)) return page;
    const captions = page.captions.map((caption) => filled(caption, page, index, evaluation));
    for (const caption of captions) {
      const snippet = hub.snippets.get(caption.text);
      if (snippet) snippets.set(caption.shown, { ...snippet, tree: withoutTags(snippet.tree, caption) as Root });
    }
    return samePage(
      page,
      captions.map(({ shown }) => shown),
      () => withCaptions(page, captions),
    ) as Own;
  };
  const pages = hub.pages.map(fill);
  return {
    ...hub,
    pages,
    synced: hub.synced.map(fill),
    studies: new Map(pages.flatMap((page) => (page.kind === 'study' ? [[page.id, page]] : []))),
    guides: new Map(pages.flatMap((page) => (page.kind === 'guide' ? [[page.id, page]] : []))),
    snippets,
  };
}
