import { type ComponentChildren, h, type VNode } from 'preact';
import { jsxTemplate } from 'preact/jsx-runtime';
import { usePage } from '../context.ts';
import type { NavLink } from '../navigation.ts';
import type { Section } from '../view.ts';

interface Parent {
  children?: ComponentChildren;
}

/** Markup that is already escaped, with no element around it. */
export const Html = ({ html }: { html: string }): VNode => jsxTemplate([html]);

export function Link({ to, children }: { to: NavLink } & Parent): VNode {
  const { href } = usePage();
  return <a href={href(to.route) + (to.anchor ? `#${to.anchor}` : '')}>{children ?? to.title}</a>;
}

/** The link stands beside the heading, so that it is no part of the heading's name. */
export const Heading = ({ level, id, children }: { level: number; id: string } & Parent): VNode => (
  <div class={`heading level-${level}`}>
    {h(`h${level}`, { id }, children)}
    {/* biome-ignore lint/a11y/useAnchorContent: its label names it, and the style sheet draws it */}
    <a href={`#${id}`} aria-label="Link to this section" />
  </div>
);

/** Lets a wide table scroll by itself, by keyboard too. Only a table that an author wrote is searched. */
export const TableFrame = ({ isWritten, children }: { isWritten?: boolean } & Parent): VNode => (
  <div class="table" data-pagefind-ignore={!isWritten || undefined}>
    <div tabindex={0}>{children}</div>
  </div>
);

/** A caveat, in brackets after what it qualifies. */
export const Caveat = ({ text }: { text: string | null | undefined }): ComponentChildren =>
  text && (
    <>
      {' '}
      <span class="caveat">({text})</span>
    </>
  );

export const Sections = ({ sections = [] }: { sections?: Section[] | undefined }): ComponentChildren =>
  sections.map(({ id, title, content, isSearchable }) => (
    <section data-pagefind-ignore={!isSearchable || undefined}>
      <Heading level={2} id={id}>
        {title}
      </Heading>
      {content}
    </section>
  ));

/** Terms and what they stand for. Those with nothing to say are left out. */
export function Facts({ facts }: { facts: [term: string, value: ComponentChildren][] }): ComponentChildren {
  const known = facts.filter(([, value]) => value);
  return (
    known.length > 0 && (
      <dl class="facts">
        {known.map(([term, value]) => (
          <>
            <dt data-pagefind-ignore>{term}</dt>
            <dd>{value} </dd>
          </>
        ))}
      </dl>
    )
  );
}

export const Bullets = ({ items }: { items: ComponentChildren[] }): VNode => (
  <ul>
    {items.map((item) => (
      <li>{item}</li>
    ))}
  </ul>
);

export const Empty = ({ children }: Parent): VNode => <p class="empty">{children}</p>;

/** Items with commas between them. */
export const commaSeparated = (items: ComponentChildren[]): ComponentChildren[] =>
  items.flatMap((item, index) => (index > 0 ? [', ', item] : [item]));
