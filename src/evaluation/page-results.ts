import { usesWithin } from '../analysis/claims/claim.ts';
import type { Evaluation } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { attempt } from '../base/diagnostics.ts';
import type { Scope } from '../document/components/component.ts';
import { componentOf } from '../document/components/registry.ts';
import type { Page, Use } from '../model/page.ts';
import type { FigureIndex } from './figure-index.ts';
import { tellValuesApart } from './tell-apart.ts';

/** Works out every component of a page, into `evaluation`. Returns the figures that the page uses. */
export function evaluatePage(page: Page, index: FigureIndex, evaluation: Evaluation): Figure[] {
  const used = new Set<Figure>();
  const scope: Scope = {
    page,
    evaluation,
    figureOf({ props, place }) {
      const figure = index.find(page, props.figure, place);
      used.add(figure);
      return figure;
    },
    isBlock: (use) => componentOf(use).layout === 'block',
  };

  const seen = new Set<Use>();
  function evaluateUse(use: Use): void {
    if (seen.has(use)) return;
    seen.add(use);
    for (const inner of usesWithin(use)) evaluateUse(inner);
    const result = attempt(evaluation.diagnostics, () => componentOf(use).evaluate(use, scope));
    if (result) evaluation.results.set(use, result);
  }
  // Numbers come first, so that a claim's words hold them as they will be printed.
  for (const use of page.uses.values()) if (componentOf(use).quote) evaluateUse(use);
  tellValuesApart(page, evaluation.quotes);
  for (const use of page.uses.values()) evaluateUse(use);
  for (const part of page.captions.flatMap(({ parts }) => parts)) {
    const quote = typeof part === 'string' || !part.use ? undefined : evaluation.quotes.get(part.use);
    if (quote) used.add(quote.figure);
  }
  return [...used];
}
