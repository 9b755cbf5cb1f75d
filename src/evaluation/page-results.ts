import { claimOf, usesWithin } from '../analysis/claims/claim.ts';
import { claimDiagnostic, decisionDiagnostic } from '../analysis/claims/explain.ts';
import { weakest } from '../analysis/claims/judge.ts';
import type { Evaluation, QuoteComponent } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { isQuote, quoteOf } from '../analysis/quotes.ts';
import { attempt, error } from '../base/diagnostics.ts';
import { type Page, type Use, usesOf } from '../model/page.ts';
import type { FigureIndex } from './figure-index.ts';

const BLOCKS: readonly Use['component'][] = [
  'Evidence',
  'Figure',
  'Findings',
  'Decision',
  'Callout',
  'Remeasure',
  'Claim',
];

function checkPlacement(page: Page, { diagnostics, hub }: Evaluation): void {
  const misplaced = (use: Use, problem: string, fix: string): void => {
    diagnostics.push(error('misplaced-component', use.place, `<${use.component}> ${problem}.`, fix));
  };
  for (const [index, use] of usesOf(page, 'Evidence').entries()) {
    if (page.kind !== 'study')
      misplaced(use, 'belongs in a study', 'Show one figure with <Figure figure="study/figure" />.');
    else if (index > 0) misplaced(use, 'is already on this page', 'Keep one.');
  }
  for (const use of usesOf(page, 'Remeasure')) {
    const datasets = page.kind === 'study' ? page.figures.map(({ data }) => hub.datasets.get(data)) : [];
    if (page.kind !== 'study') misplaced(use, 'belongs in a study', 'Link to the study instead.');
    else if (
      datasets.length > 0 &&
      datasets.every((dataset) => dataset && !dataset.spec.remeasure && !dataset.spec.measure)
    ) {
      misplaced(use, 'has no command to show', 'Add "remeasure" or "measure" to the dataset\'s YAML.');
    }
  }
  for (const claim of usesOf(page, 'Claim')) {
    if (claim.prose.every((part) => typeof part === 'string' && part.trim() === '')) {
      misplaced(
        claim,
        'has no words',
        'Put the sentence that it tests between its tags: <Claim …>tree is faster</Claim>.',
      );
    }
    for (const inner of usesWithin(claim)) {
      if (BLOCKS.includes(inner.component)) misplaced(inner, 'cannot stand inside a claim', 'Move it after </Claim>.');
    }
  }
}

/** Works out every component of a page, into `evaluation`. Returns the figures that the page uses. */
export function evaluatePage(page: Page, index: FigureIndex, evaluation: Evaluation): Figure[] {
  const { diagnostics, quotes, claims } = evaluation;
  const used = new Set<Figure>();
  const figureOf = ({ props, place }: Use<QuoteComponent | 'Figure' | 'Claim'>): Figure | null => {
    const figure = attempt(diagnostics, () => index.find(page, props.figure, place));
    if (figure) used.add(figure);
    return figure;
  };

  checkPlacement(page, evaluation);
  for (const use of [...page.uses.values()].filter(isQuote)) {
    const figure = figureOf(use);
    const quoted = figure && attempt(diagnostics, () => quoteOf(use, figure));
    if (quoted) quotes.set(use, quoted);
  }
  for (const use of usesOf(page, 'Figure')) {
    const figure = figureOf(use);
    if (figure) evaluation.figures.set(use, figure);
  }
  for (const use of usesOf(page, 'Claim')) {
    const figure = figureOf(use);
    const judged = figure && claimOf(use, figure, quotes, diagnostics);
    if (!judged) continue;
    const claim = { page, ...judged };
    claims.set(use, claim);
    for (const quoted of claim.quotes) quoted.isMarked = claim.verdict === 'unclear';
    const diagnostic = claimDiagnostic(claim);
    if (diagnostic) diagnostics.push(diagnostic);
  }
  for (const use of usesOf(page, 'Decision')) {
    const inside = usesWithin(use).filter(({ component }) => component === 'Claim');
    const grounds = inside.flatMap((inner) => claims.get(inner) ?? []);
    const decision = { use, page, claims: grounds, verdict: weakest(grounds.map(({ verdict }) => verdict)) };
    evaluation.decisions.set(use, decision);
    const diagnostic = decisionDiagnostic(decision, inside.length === grounds.length);
    if (diagnostic) diagnostics.push(diagnostic);
  }
  return [...used];
}
