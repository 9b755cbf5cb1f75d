import { type ComponentChildren, h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { visit } from 'unist-util-visit';
import type { Claim } from '../../../analysis/evaluation.ts';
import { expected } from '../../../base/expected.ts';
import { COMPONENTS } from '../../../document/components/registry.ts';
import type { DocumentContext } from '../../../document/context.ts';
import type { NodeOf } from '../../../document/nodes.ts';
import type { Use } from '../../../model/page.ts';
import { recordLine, workSentences } from '../../../wording/claim.ts';
import { Html } from '../../components/elements.tsx';
import { HTML, type HtmlContext, print } from '../../components/printer.tsx';
import { addressesUnder } from '../../context.ts';
import { snippetToHast } from '../../markdown/to-hast.ts';
import { Markdown } from '../../markdown/to-preact.tsx';
import type { QuotedHub } from '../host.ts';
import type { Call } from './call.ts';

export interface Printing extends Pick<QuotedHub, 'base' | 'restyle'> {
  documents: DocumentContext;
  uses: Map<Call, Use>;
  nextId(): string;
}

/** With no pages to lead to, a link keeps its words, and a download goes. */
const UNLINKED: Partial<typeof HTML> = {
  link: (link, context) =>
    'route' in link.to ? !link.download && print(link.children, context) : HTML.link(link, context),
  snippet({ snippet: { tree, place } }, { resolve }) {
    const prose = snippetToHast(tree, (url) => (resolve(place.file, url) === url ? url : ''));
    visit(prose.tree, 'element', (node) => {
      if (node.properties.href === '' || node.properties.src === '')
        Object.assign(node, { tagName: 'span', properties: {} });
    });
    return <Markdown prose={prose} />;
  },
};

/** A host's page has no section for a claim's work, so its mark opens that in place. */
function claimWithWork(node: NodeOf<'claim'>, claim: Claim, record: string, context: HtmlContext): ComponentChildren {
  const { id, verdict, label, mark, work, children } = node;
  const title = `${label}: see how this was checked`;
  return [
    <span class="claim" id={id ?? undefined} data-verdict={verdict}>
      {print(children, context)}
    </span>,
    mark && ' ',
    <button type="button" class={mark ? `mark ${verdict}` : 'tick'} popovertarget={work} title={title}>
      {mark && `(${mark})`}
    </button>,
    // In an attribute, so that it is no part of the sentence to a search index or a feed.
    <span id={work} popover="auto" data-work={[...workSentences(claim), record].join(' ')} />,
  ];
}

/** No text can pass for it, since text has its `<` escaped. */
const SLOT = '<!--perfhub-slot-->';

/** A call's nodes as HTML, with the host's own between its tags left as it is. */
export function printCall(call: Call, printing: Printing): string {
  const { documents, uses, base, restyle, nextId } = printing;
  const { evaluation } = documents;
  const use = expected(uses.get(call), `<${call.name}>`);
  const claim = evaluation.claims.get(use);
  const printer: typeof HTML = {
    ...HTML,
    ...(base === null && UNLINKED),
    ...(claim && {
      claim: (node, context) => claimWithWork(node, claim, recordLine(evaluation.recordOf(claim)), context),
    }),
    // The host's pages load none of the hub's scripts.
    explore: () => null,
  };
  const context = { ...addressesUnder(base ?? '/', evaluation), nextId, prose: null, printer };
  const content = print(documents.nodesOf(use), { ...context, slot: <Html html={SLOT} /> });

  const { layout, holdsProse } = COMPONENTS[call.name];
  // These two keep off the styles for prose of Starlight and of Tailwind.
  const isWhole = layout === 'block' && !holdsProse;
  const classes = ['perfhub', isWhole && 'not-content not-prose', call.attributes.class].filter(Boolean).join(' ');
  const html = renderToString(h(layout === 'block' ? 'div' : 'span', { ...call.attributes, class: classes }, content));
  const inside = call.inside.map((part) => (typeof part === 'string' ? part : printCall(part, printing))).join('');
  // A tag on a line of its own makes MDX wrap the words in a paragraph, but a claim is part of its sentence.
  const words = layout === 'inline' ? inside.replace(/^\s*<p>((?:(?!<\/p>).)*)<\/p>\s*$/s, '$1').trim() : inside;
  return restyle(html).replace(SLOT, () => words);
}
