import type { Element } from 'hast';
import { standaloneChart } from '../charts/svg/render.ts';
import type { Document } from '../document/document.ts';
import { type Content, nodesOf, type Printer, printNode, type StudyEntry, type Target } from '../document/nodes.ts';
import { SECTIONS } from '../model/routes.ts';
import type { ExportContext } from './context.ts';
import { addressOf, bullets, caveat, element, type Markup, paragraph, strong } from './elements.ts';
import { bodyOf, snippet } from './prose.ts';

interface Context extends ExportContext {
  /** What the author wrote inside the component that is being printed. */
  slot?: Markup;
}

/** A document's nodes as the HTML that `markdownOf` can write. */
export const print = (content: Content, context: Context): Markup =>
  nodesOf(content).map((node) => (typeof node === 'string' ? node : printNode(MARKDOWN, node, context)));

export const printDocument = ({ title, titleId, lead, content }: Document, context: Context): Element =>
  element('div', [
    element('h1', title),
    lead && paragraph(print(lead, context)),
    titleId !== undefined && element('span', null, { id: titleId }),
    print(content, context),
  ]);

/** A link, or only its words where it would lead nowhere. */
function linked(to: Target, words: Markup, { pages, files, medium }: Context): Markup {
  if ('url' in to) return element('a', words, { href: to.url });
  const fragment = to.anchor ? `#${encodeURIComponent(to.anchor)}` : '';
  if (!('route' in to)) return medium === 'region' ? words : element('a', words, { href: fragment });
  return pages.has(to.route) || files.has(to.route)
    ? element('a', words, { href: addressOf(to.route, fragment) })
    : words;
}

function image(route: string, alt: string, draw: () => string, { files }: Context): Markup {
  files.set(route, draw);
  return element('img', null, { src: addressOf(route), alt });
}

const listed = (items: Content[], context: Context): Markup => bullets(items.map((item) => print(item, context)));

const studyList = (studies: StudyEntry[], context: Context): Markup =>
  bullets(
    studies.map(({ link, question, answer }) => [
      strong(print(link, context)),
      [question, answer].map((line) => line && [element('br', null), print(line, context)]),
    ]),
  );

const MARKDOWN: Printer<Context, Markup> = {
  phrase: ({ tag, children }, context) => element(tag, print(children, context)),
  link: ({ to, children }, context) => linked(to, print(children, context), context),
  quote: ({ text }) => text,
  caveat: ({ text }) => caveat(text),
  // A region has no section of work for a tick to lead to.
  claim: ({ id, mark, work, children }, context) => [
    element('span', print(children, context), { id: id ?? undefined }),
    context.medium === 'region' ? caveat(mark) : [' ', linked({ anchor: work }, mark ? `(${mark})` : '✓', context)],
  ],
  image: ({ svg, description, file }, context) => image(file, description, () => svg, context),
  snippet: (node, context) => snippet(context, node.snippet),
  slot: (_, { slot }) => slot,

  body: (body, context) => bodyOf(context, body, (content, slot) => print(content, { ...context, slot })),
  section: ({ id, title, children }, context) => [element('h2', title, { id }), print(children, context)],
  heading: ({ children }, context) => element('h2', print(children, context)),
  paragraph: ({ children }, context) => paragraph(print(children, context)),
  group: ({ children }, context) => element('div', print(children, context)),
  list: ({ items }, context) => listed(items, context),
  details: ({ summary, children }, context) => [paragraph(strong(summary)), print(children, context)],
  facts: ({ facts }, context) =>
    facts.map(({ term, values }) =>
      values.length > 1
        ? [paragraph(strong(`${term}:`)), listed(values, context)]
        : element('div', [strong(`${term}:`), ' ', print(values, context)]),
    ),
  table({ columns, rows, caption }, context) {
    const head = columns.map(({ title, numeric }) => element('th', title, numeric ? { align: 'right' } : {}));
    const body = rows.map(({ cells, isSummary }) =>
      cells.map(({ content, note }) => {
        const words = print(content, context);
        return element('td', [isSummary ? strong(words) : words, caveat(note)]);
      }),
    );
    const lines = [head, ...body].map((cells) => element('tr', cells));
    return [caption && paragraph(strong(caption)), rows.length > 0 && element('table', lines)];
  },
  codeBlock: ({ text, language, title }) => [
    paragraph(strong(title)),
    element('pre', element('code', text, { className: [`language-${language}`] })),
  ],
  callout: ({ title, children }, context) =>
    element('blockquote', [paragraph(strong(print(title, context))), print(children, context)]),
  disclaimer: ({ children }, context) => element('blockquote', paragraph(print(children, context))),
  decision({ id, question, answer, status, doubt, children }, context) {
    const head = [
      strong('Decision'),
      caveat(status),
      caveat(doubt && `rests on ${doubt}`),
      ': ',
      print(question, context),
    ];
    return element('blockquote', [
      element('p', head, { id: id ?? undefined }),
      paragraph(strong(print(answer, context))),
      print(children, context),
    ]);
  },
  figure: ({ id, title, origin, children }, context) => [
    id
      ? element('h3', print(title, context), { id })
      : context.medium !== 'region' &&
        paragraph(strong(print(title, context)), origin && [', from ', print(origin, context)]),
    print(children, context),
  ],
  chart: ({ chart, file }, context) => paragraph(image(file, chart.title, () => standaloneChart(chart), context)),
  works: ({ works }, context) =>
    works.map(({ id, claim, label, children }, index) => [
      index > 0 && element('hr', null),
      element('p', [strong(`${label}:`), ' ', print(claim, context)], { id }),
      print(children, context),
    ]),
  studies: ({ studies }, context) => studyList(studies, context),
  findings: ({ topics }, context) =>
    element(
      'div',
      topics.map(({ title, studies }) => [
        title && element('h3', title),
        studyList(
          studies.map(({ entry }) => entry()),
          context,
        ),
      ]),
      { id: SECTIONS.home.studies },
    ),
  cards: ({ cards }, context) =>
    listed(
      cards.map(({ link, lines }) => [link, lines.map((line, index) => [index === 0 ? ': ' : ' ', line])]),
      context,
    ),
  explore: () => null,
  compare: () => null,
  only: ({ media, children }, context) => media.includes(context.medium) && print(children, context),
};
