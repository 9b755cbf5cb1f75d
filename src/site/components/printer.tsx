import { type ComponentChildren, h, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { inlineChart, miniChart } from '../../charts/svg/render.ts';
import { type Content, type NodeOf, type Printer, printNode } from '../../document/nodes.ts';
import type { PageContext } from '../context.ts';
import { snippetToHast } from '../markdown/to-hast.ts';
import { InsideLink, Markdown } from '../markdown/to-preact.tsx';
import { breakable } from './breakable.tsx';
import { CodeBlock } from './code-block.tsx';
import { Caveat, Heading, Html } from './elements.tsx';
import { Table } from './table.tsx';

/** A number stays on one line with its unit, but a whole trend would not fit a phone. */
const LONGEST_UNBROKEN = 20;
const MAX_FINDINGS = 36;

/** What printing takes from the page around it. */
export interface HtmlContext extends Pick<PageContext, 'href' | 'resolve' | 'nextId' | 'prose'> {
  /** What the author wrote inside the component that is being printed. */
  slot?: ComponentChildren;
  /** In place of `HTML`, for a page that is not the hub's own. */
  printer?: Printer<HtmlContext, ComponentChildren>;
}

/** A document's nodes as HTML. */
export function print(content: Content, context: HtmlContext): ComponentChildren {
  if (!content) return null;
  if (typeof content === 'string') return breakable(content);
  return Array.isArray(content)
    ? content.map((part) => print(part, context))
    : printNode(context.printer ?? HTML, content, context);
}

/** Drawn when it is rendered, so that charts are numbered in reading order. */
const Drawing = ({ draw }: { draw(): string }): VNode => <Html html={draw()} />;

const items = (contents: Content[], context: HtmlContext): VNode[] =>
  contents.map((content) => <li>{print(content, context)}</li>);

function ClaimMark({ claim: { mark, verdict, work, label } }: { claim: NodeOf<'claim'> }): ComponentChildren {
  if (useContext(InsideLink)) return <Caveat text={mark} />;
  const title = `${label}: see how this was checked`;
  // biome-ignore lint/a11y/useAnchorContent: its label names it, and the style sheet draws it
  if (!mark) return <a class="tick" href={`#${work}`} aria-label={title} title={title} />;
  return [
    ' ',
    <a class={`mark ${verdict}`} href={`#${work}`} title={title}>
      ({mark})
    </a>,
  ];
}

export const HTML: Printer<HtmlContext, ComponentChildren> = {
  phrase: ({ tag, role, repeats, children }, context) =>
    h(tag, { class: role, 'data-claim': repeats }, print(children, context)),
  link({ to, id, role, download, children }, context) {
    const path = 'route' in to ? context.href(to.route) : '';
    const href = 'url' in to ? to.url : path + (to.anchor ? `#${to.anchor}` : '');
    return (
      <a id={id} class={role} href={href} download={download}>
        {print(children, context)}
      </a>
    );
  },
  quote: ({ text }) => <span class={text.length > LONGEST_UNBROKEN ? 'quote long' : 'quote'}>{text}</span>,
  caveat: ({ text, role }) => <Caveat text={text} kind={role} />,
  claim: (claim, context) => [
    <span class="claim" id={claim.id ?? undefined} data-verdict={claim.verdict}>
      {print(claim.children, context)}
    </span>,
    <ClaimMark claim={claim} />,
  ],
  image: ({ svg }) => <Html html={svg.trim()} />,
  snippet: ({ snippet: { tree, place } }, { resolve }) => (
    <Markdown prose={snippetToHast(tree, (url) => resolve(place.file, url))} />
  ),
  slot: (_, { slot }) => slot,

  body: (_, context) =>
    context.prose && <Markdown prose={context.prose} print={(content, slot) => print(content, { ...context, slot })} />,
  section: ({ id, title, isSearchable, children }, context) => (
    <section data-pagefind-ignore={!isSearchable || undefined}>
      <Heading level={2} id={id}>
        {title}
      </Heading>
      {print(children, context)}
    </section>
  ),
  heading: ({ children }, context) => <h2>{print(children, context)}</h2>,
  paragraph: ({ role, children }, context) => <p class={role}>{print(children, context)}</p>,
  group: ({ tag, role, label, isUnsearched, children }, context) =>
    h(
      tag ?? 'div',
      { class: role, 'aria-label': label, 'data-pagefind-ignore': isUnsearched },
      print(children, context),
    ),
  list: (list, context) => (
    <ul class={list.role} data-pagefind-ignore={list.isUnsearched}>
      {items(list.items, context)}
    </ul>
  ),
  details: ({ summary, children }, context) => (
    <details>
      <summary>{summary}</summary>
      {print(children, context)}
    </details>
  ),
  facts: ({ facts }, context) => (
    <dl class="facts">
      {facts.map(({ term, values }) => [
        <dt data-pagefind-ignore>{term}</dt>,
        <dd>{values.length > 1 ? <ul>{items(values, context)}</ul> : print(values, context)} </dd>,
      ])}
    </dl>
  ),
  table: (table, context) => <Table table={table} href={context.href} print={(content) => print(content, context)} />,
  codeBlock: ({ text, title }) => <CodeBlock text={text} title={title} />,
  callout: ({ kind, title, children }, context) => (
    <div class={`callout ${kind}`} role="note">
      <p class="callout-title">{print(title, context)}</p>
      {print(children, context)}
    </div>
  ),
  disclaimer: ({ children }, context) => (
    <div class="disclaimer" role="note" data-pagefind-ignore>
      {print(children, context)}
    </div>
  ),
  decision: ({ id, question, answer, status, doubt, children }, context) => (
    <div class="decision" id={id ?? undefined}>
      <div class="decision-head">
        <p class="eyebrow">
          Decision {status && <span class="badge">{status}</span>}{' '}
          {doubt && <span class="badge unclear">Rests on {doubt}</span>}
        </p>
        <p class="decision-question">{print(question, context)}</p>
        <p class="decision-answer">{print(answer, context)}</p>
      </div>
      {print(children, context)}
    </div>
  ),
  figure: ({ id, title, origin, isLarge, children }, context) => (
    <figure class={isLarge ? 'figure large' : 'figure'}>
      <figcaption>
        {id ? (
          <Heading level={3} id={id}>
            {print(title, context)}
          </Heading>
        ) : (
          <strong>{print(title, context)}</strong>
        )}
        {origin && [' ', <span class="origin">From {print(origin, context)}</span>]}
      </figcaption>
      {print(children, context)}
    </figure>
  ),
  chart: ({ chart, isTitled }, { nextId }) => (
    <div class="chart" data-pagefind-ignore>
      {isTitled && <p class="chart-title">{chart.title}</p>}
      <Drawing draw={() => inlineChart(chart, nextId())} />
    </div>
  ),
  // The id is inside, because a browser opens the details around what a link points to.
  works: ({ works }, context) => (
    <div class="works">
      {works.map(({ id, claim, verdict, label, children }) => (
        <details class="work">
          <summary>
            <span>{print(claim, context)}</span> <span class={`badge ${verdict}`}>{label}</span>
          </summary>
          <div id={id}>{print(children, context)}</div>
        </details>
      ))}
    </div>
  ),
  studies: ({ studies }, context) => (
    <ul class="studies">
      {studies.map(({ link, question, answer }) => (
        <li>
          <div>
            {print(link, context)}
            {question && <p>{print(question, context)}</p>}
          </div>
          <p>{print(answer, context)}</p>
        </li>
      ))}
    </ul>
  ),
  findings({ topics, index }, context) {
    const studies = topics.flatMap((topic) => topic.studies);
    const cards = studies.slice(0, MAX_FINDINGS).map(({ entry, preview }) => {
      const { link, question, answer } = entry();
      const card = preview();
      return (
        <li>
          <p class="finding-study">{print(link, context)}</p>
          {question && <p class="finding-question">{print(question, context)}</p>}
          <p class="finding-answer">{print(answer, context)}</p>
          {card && <Drawing draw={() => miniChart(card.chart, context.nextId(), card.focus)} />}
        </li>
      );
    });
    return [
      <ul class="cards findings" data-pagefind-ignore>
        {cards}
      </ul>,
      studies.length > MAX_FINDINGS && <p>{print(index, context)}</p>,
    ];
  },
  cards: ({ cards }, context) => (
    <ul class="cards">
      {cards.map(({ link, lines }) => (
        <li>
          {print(link, context)}
          {lines.map((line) => (
            <p>{print(line, context)}</p>
          ))}
        </li>
      ))}
    </ul>
  ),
  // `client/explore/open.ts` and `client/features/drop.ts` bring these two to life.
  explore: ({ name, bundle }, { href }) => (
    <button type="button" class="button" aria-live="polite" data-explore={name} data-study={href(bundle)}>
      Explore
    </button>
  ),
  compare: ({ bundle }, { href }) => (
    <div class="compare" data-compare={href(bundle)} data-pagefind-ignore>
      <label>
        <strong>Compare with your run</strong> Drop or choose a CSV or a benchmark tool’s output. It stays in your
        browser. <input type="file" multiple class="sr-only" />
        <span class="button">Choose files</span>
      </label>
      <p role="status" />
    </div>
  ),
  only: ({ media, children }, context) => media.includes('site') && print(children, context),
};
