import type { Nodes } from 'mdast';
import { difference } from '../analysis/compare.ts';
import { measuredValues } from '../analysis/display.ts';
import type { Quote } from '../analysis/evaluation.ts';
import { groupBy } from '../base/collections.ts';
import type { Element, Page, Use } from '../model/page.ts';
import type { SyncedFile } from '../model/synced.ts';

const MAX_EXTRA_DIGITS = 3;
/** What is read as one passage. */
const PASSAGES: readonly string[] = ['paragraph', 'heading', 'list', 'table'];

/** The components of a page, passage by passage. One that stands on a line of its own goes with its neighbours. */
function usesByPassage(page: Page | SyncedFile): Use[][] {
  const { tree, uses } = page;
  const passages = new Map<Use, Nodes | number>();
  const visit = (node: Nodes, around: Nodes | number, isInPassage: boolean): void => {
    const use = uses.get(node as Element);
    if (use) passages.set(use, around);
    if (!('children' in node)) return;
    for (const child of node.children)
      visit(child, isInPassage ? around : node, isInPassage || PASSAGES.includes(node.type));
  };
  visit(tree, tree, false);
  // The tree of a synced file has only its regions, and not the text that joins them.
  for (const { setting, nodes, passage } of 'regions' in page ? page.regions : [])
    if (setting !== 'lines') for (const node of nodes) visit(node, passage, true);
  return [...groupBy(passages.keys(), (use) => passages.get(use)).values()];
}

/** Whether two quotes print alike, though their values differ. */
function lookAlike(quotes: Quote[]): boolean {
  return [...groupBy(quotes, ({ text }) => text).values()].some((alike) => {
    const readings = alike.flatMap((quote) => quote.readings);
    const [first = 0, ...others] = measuredValues(readings, readings[0]?.metric.unit ?? null);
    return others.some((value) => difference(value, first) !== 0);
  });
}

/** Gives more digits to the values of one passage that would otherwise print alike, as 1.89 and 2.12 do. */
export function tellValuesApart(page: Page, quotes: Map<Use, Quote>): void {
  for (const uses of usesByPassage(page)) {
    const values = uses.flatMap((use) => quotes.get(use) ?? []).filter(({ readings }) => readings.length === 1);
    for (const alike of groupBy(values, ({ text }) => text).values()) {
      for (let digits = 1; digits <= MAX_EXTRA_DIGITS && lookAlike(alike); digits++) {
        const finer = alike.map((quote) => quote.finer(digits));
        if (!lookAlike(finer)) for (const [index, quote] of alike.entries()) Object.assign(quote, finer[index]);
      }
    }
  }
}
