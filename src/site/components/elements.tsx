import { type ComponentChildren, h, type VNode } from 'preact';
import { jsxTemplate } from 'preact/jsx-runtime';

interface Parent {
  children?: ComponentChildren;
}

/** Markup that is already escaped, with no element around it. */
export const Html = ({ html }: { html: string }): VNode => jsxTemplate([html]);

/** The link stands beside the heading, so that it is no part of the heading's name. */
export const Heading = ({ level, id, children }: { level: number; id: string } & Parent): VNode => (
  <div class={`heading level-${level}`}>
    {h(`h${level}`, { id }, children)}
    {/* biome-ignore lint/a11y/useAnchorContent: its label names it, and the style sheet draws it */}
    <a href={`#${id}`} aria-label="Link to this section" />
  </div>
);

/** A caveat, in brackets after what it qualifies. */
export const Caveat = ({ text, kind = 'caveat' }: { text: string | null; kind?: string }): ComponentChildren =>
  text && [' ', <span class={kind}>({text})</span>];
