import { groupBy, uniqueBy } from '../../base/collections.ts';
import { type Diagnostic, error } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { labelKey, quote } from '../../base/text.ts';
import type { FigureSpec } from '../../model/page.ts';
import { placeOf } from '../../model/source.ts';
import { findNamed } from '../data/labels.ts';
import type { Group, Name } from './groups.ts';

/** The distinct names that `nameOf` gives: as in `scenarios`, else numbers ascending, else by first appearance. */
export function naturalOrder(spec: FigureSpec, groups: Group[], nameOf: (group: Group) => Name | null): Name[] {
  const ranks = new Map(spec.scenarios?.map((id, index) => [labelKey(id), index]));
  const listed = groups.toSorted(
    (a, b) => (ranks.get(labelKey(a.scenario ?? '')) ?? 0) - (ranks.get(labelKey(b.scenario ?? '')) ?? 0),
  );
  const names = uniqueBy(
    listed.flatMap((group) => nameOf(group) ?? []),
    ({ text }) => labelKey(text),
  );
  // A scenario that spans several points says nothing of their order.
  const isListed =
    spec.scenarios &&
    [...groupBy(groups, ({ scenario }) => scenario).values()].every(
      (same) => new Set(same.map((group) => nameOf(group)?.text)).size === 1,
    );
  if (isListed || names.some(({ number }) => number === null)) return names;
  return names.sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
}

/** The points' names: those in `order` first, then the rest. */
export function pointOrder(spec: FigureSpec, groups: Group[], diagnostics: Diagnostic[]): Name[] {
  const names = naturalOrder(spec, groups, ({ x }) => x);
  const first = (spec.order ?? []).flatMap((wanted, index) => {
    const name = findNamed(names, ({ text }) => text, wanted);
    if (name) return name;
    const fix = suggest(
      wanted,
      names.map(({ text }) => text),
      'points',
    );
    diagnostics.push(
      error(
        'unknown-point',
        placeOf(spec.source, 'order', index),
        `The figure ${quote(spec.id)} has no point ${quote(wanted)}.`,
        fix,
      ),
    );
    return [];
  });
  return [...new Set([...first, ...names])];
}
