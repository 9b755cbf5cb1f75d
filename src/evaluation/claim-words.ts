import type { Nodes } from 'mdast';
import { valuesNow } from '../analysis/claims/explain.ts';
import type { Evaluation } from '../analysis/evaluation.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { factsOfClaim, factsOfQuote } from '../analysis/words/facts.ts';
import { type Contradiction, findContradiction } from '../analysis/words/read.ts';
import { type Span, wordsOf } from '../analysis/words/words.ts';
import { type Diagnostic, warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { isUseOf } from '../document/components/registry.ts';
import { isElement, type Page, type Use } from '../model/page.ts';
import { hasTags } from './captions.ts';

type Results = Pick<Evaluation, 'claims' | 'quotes'>;

const COMPARISONS = /^(?:Ratio|Speedup|Change)$/;
const INLINE = /^(?:emphasis|strong|link|linkReference|mdxJsxTextElement)$/;
const SENTENCE_END = /\s(?<=[.!?]["”)]?\s)(?<!\b(?:vs|e\.g|i\.e|cf|approx)\.\s)\s*/;
/** No sentence is this long, and reading takes time that grows faster than the length. */
const MAX_WORDS = 200;

/** A page's sentences, with the numbers that its components give. */
function sentencesOf(page: Page, { quotes }: Results): Span[][] {
  const sentences: Span[][] = [[]];
  const add = (span: Span): unknown => sentences.at(-1)?.push(span);
  const addText = (whole: string, claim: Use | undefined): void => {
    for (const [index, text] of whole.split(SENTENCE_END).entries()) {
      if (index > 0) sentences.push([]);
      add({ text, claim });
    }
  };
  const visit = (node: Nodes, outer: Use | undefined): void => {
    const use = isElement(node) ? page.uses.get(node) : undefined;
    const claim = isUseOf(use, 'Claim') ? use : outer;
    const quoted = use && quotes.get(use);
    if (quoted) add({ text: quoted.text, quote: use, claim });
    else if (node.type === 'inlineCode') add({ text: node.value, claim });
    else if (node.type === 'text') addText(node.value, claim);
    else if ('children' in node && node.type !== 'delete') {
      const isBlock = !INLINE.test(node.type);
      if (isBlock) sentences.push([]);
      for (const child of node.children) visit(child, claim);
      if (isBlock) sentences.push([]);
    }
  };
  visit(page.tree, undefined);
  for (const { parts } of page.captions) {
    sentences.push([]);
    for (const part of parts) {
      if (typeof part === 'string') addText(part, undefined);
      else add({ text: (part.use && quotes.get(part.use)?.text) ?? part.text, quote: part.use });
    }
  }
  return sentences;
}

function whatIsSaid({ fault, assertion, subject, standard }: Contradiction): string {
  const measure = uncapitalize(subject.metric.label);
  if (!standard) return `give ${subject.title} a value that it does not have`;
  if (fault === 'size') return `misstate how far ${subject.title} is from ${standard.title} in ${measure}`;
  if (!('sign' in assertion)) return '';
  const isHigher = (assertion.kind === 'multiple' && assertion.size.value < 1) !== assertion.sign > 0;
  if (assertion.kind === 'extreme')
    return `say that ${subject.title} has the ${isHigher ? 'highest' : 'lowest'} ${measure}`;
  const way = assertion.kind === 'reaches' ? `no ${isHigher ? 'lower' : 'higher'}` : isHigher ? 'higher' : 'lower';
  return `say that ${subject.title} is ${way} than ${standard.title} in ${measure}`;
}

function fixFor(use: Use, { fault }: Contradiction, isInClaim: boolean): string {
  const wayOut = isInClaim ? ' If perfhub has misread them, add words="unchecked" to the claim.' : '';
  if (use.component !== 'Claim') {
    const hint =
      '<Ratio> is of / to, <Speedup> is how many times better "of" is, and <Change> says "higher" or "lower" itself.';
    return `Correct the words, or the component: ${hint}${wayOut}`;
  }
  const correct =
    fault === 'size' ? 'Quote the size with <Ratio>, <Change> or <Value>' : 'Make the words say what the props test';
  return `${correct}, or leave the claim empty, so that it writes its own sentence.${wayOut}`;
}

/** Warns where the English of a claim, or that around a comparison's number, contradicts the data. */
export function checkClaimWords(page: Page, results: Results): Diagnostic[] {
  const isRead = ({ component }: Use): boolean => component === 'Claim' || COMPARISONS.test(component);
  if (![...page.uses.values()].some(isRead) && !hasTags(page)) return [];
  const diagnostics: Diagnostic[] = [];
  const reported = new Set<Use>();
  for (const spans of sentencesOf(page, results)) {
    const focuses = new Map<Use, Use | undefined>();
    for (const { claim, quote: inner } of spans) {
      if (claim) focuses.set(claim, claim);
      if (inner && COMPARISONS.test(inner.component)) focuses.set(inner, claim);
    }
    const words = focuses.size > 0 ? wordsOf(spans) : [];
    for (const [use, around] of words.length > MAX_WORDS ? [] : focuses) {
      const claim = around && results.claims.get(around);
      // A claim that fails is an error already.
      const isSkipped = claim
        ? claim.use.props.words === 'unchecked' || /broken|unmeasured/.test(claim.verdict)
        : around;
      if (isSkipped || reported.has(around ?? use)) continue;
      const quoted = results.quotes.get(use);
      const facts = quoted ? factsOfQuote(use, quoted) : claim && factsOfClaim(claim);
      const found = facts && findContradiction(words, use, facts);
      if (!found) continue;
      reported.add(around ?? use);
      const sentence =
        claim?.text ??
        spans
          .map(({ text }) => text)
          .join('')
          .replace(/\s+/g, ' ')
          .trim();
      const lead = quoted ? `The words around <${use.component}> in` : 'The words';
      const message = `${lead} ${quote(sentence)} ${whatIsSaid(found)}, but ${valuesNow({ of: found.subject, to: found.standard })}.`;
      diagnostics.push(warning('claim-words', use.place, message, fixFor(use, found, claim !== undefined)));
    }
  }
  return diagnostics;
}
