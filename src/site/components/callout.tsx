import type { ComponentChildren, VNode } from 'preact';
import { capitalize } from '../../base/text.ts';
import type { Props } from '../../model/schemas/props.ts';

export const Callout = ({ type, title, children }: Props<'Callout'> & { children: ComponentChildren }): VNode => (
  <div class={`callout ${type}`} role="note">
    <p class="callout-title">{title ?? capitalize(type)}</p>
    {children}
  </div>
);
