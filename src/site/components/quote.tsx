import type { Nodes } from 'mdast';
import { type ComponentChildren, h, type VNode } from 'preact';
import { expected } from '../../base/expected.ts';
import { isElement, type Page, type Use } from '../../model/page.ts';
import { quoteCaveat } from '../../wording/caveats.ts';
import { usePage } from '../context.ts';
import { Caveat } from './elements.tsx';

/** A number stays on one line with its unit, but a whole trend would not fit a phone. */
const LONGEST_UNBROKEN = 20;

/** A computed number in a sentence. */
export function QuoteView({ use }: { use: Use }): VNode {
  const quote = expected(usePage().evaluation.quotes.get(use), `the value at ${use.place.file}:${use.place.line}`);
  return (
    <>
      <span class={quote.text.length > LONGEST_UNBROKEN ? 'quote long' : 'quote'}>{quote.text}</span>
      <Caveat text={quoteCaveat(quote)} />
    </>
  );
}

const TAGS: Partial<Record<Nodes['type'], string>> = { emphasis: 'em', strong: 'strong', delete: 'del' };

/** Words from a page, to show elsewhere: with their emphasis and their numbers, and with no links or ids. */
export function Words({ page, node }: { page: Page; node: Nodes }): ComponentChildren {
  const { quotes } = usePage().evaluation;
  function wordsOf(part: Nodes): ComponentChildren {
    const use = isElement(part) ? page.uses.get(part) : undefined;
    if (use && quotes.has(use)) return <QuoteView use={use} />;
    if (part.type === 'text') return part.value;
    if (part.type === 'inlineCode' || part.type === 'code') return <code>{part.value}</code>;
    if (part.type === 'image' || part.type === 'imageReference') return part.alt;
    if (part.type === 'break') return ' ';
    if (!('children' in part)) return null;
    const holdsBlocks = part.type === 'mdxJsxFlowElement' || part.type === 'list';
    const inside = part.children.map((child, index) => [holdsBlocks && index > 0 && ' ', wordsOf(child)]);
    const tag = TAGS[part.type];
    return tag ? h(tag, null, inside) : inside;
  }
  return wordsOf(node);
}
