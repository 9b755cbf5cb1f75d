import type { Page, Use } from '../../model/page.ts';
import { Claim, Decision } from './claims.ts';
import type { Component, PropsOf } from './component.ts';
import { Evidence, Figure, Findings, Remeasure } from './figures.ts';
import { NUMBERS } from './numbers.ts';
import { Callout, Given } from './prose.ts';

const entries = {
  ...NUMBERS,
  Figure,
  Claim,
  Decision,
  Callout,
  Given,
  Findings,
  Evidence,
  Remeasure,
};

export type ComponentName = keyof typeof entries;
export type Props<Name extends ComponentName> = PropsOf<ReturnType<(typeof entries)[Name]['props']>>;

/** The built-in components. */
export const COMPONENTS: Record<ComponentName, Component> = entries;

export const isComponentName = (name: string): name is ComponentName => Object.hasOwn(COMPONENTS, name);

export const componentOf = (use: Use): Component => COMPONENTS[use.component as ComponentName];

export const isUseOf = <Name extends ComponentName>(use: Use | undefined, name: Name): use is Use<Props<Name>, Name> =>
  use?.component === name;

export const hasUseOf = (page: Page | null, name: ComponentName): boolean =>
  [...(page?.uses.values() ?? [])].some((use) => isUseOf(use, name));
