import { capitalize } from '../../base/text.ts';
import { shownText } from '../../model/page.ts';
import { SLOT } from '../build.ts';
import { component } from './component.ts';

export const Callout = component({
  props: ({ oneOf, name }) => ({ type: oneOf(['note', 'tip', 'warning']).default('note'), title: name }),
  layout: 'block',
  holdsProse: true,
  captions: ['title'],
  evaluate: ({ props: { type, title } }, { page }) => ({ type, title: title && shownText(page, title) }),
  nodes: ({ type, title }) => ({ type: 'callout', kind: type, title: title ?? capitalize(type), children: SLOT }),
});

/** Marks a typed number as a setting. */
export const Given = component({
  props: () => ({}),
  layout: 'inline',
  holdsProse: true,
  evaluate: () => ({}),
  nodes: () => SLOT,
});
