import { isWordless, type Judged, usesWithin } from '../../../analysis/claims/claim.ts';
import type { Figure } from '../../../analysis/figure.ts';
import { claimsAsChosen } from '../../../analysis/rerun/chosen.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { claimCaveat } from '../../../wording/caveats.ts';
import { chosenVerdict, staysAsPublished } from '../../../wording/rerun/conclusions.ts';

// What Explore changes outside its panel. The published words stay in the page, hidden on the screen and not on paper.

const REPLACED = 'explore-replaced';
const STAND_IN = 'explore-stand-in';

const span = (className: string, ...children: (Node | string)[]): HTMLElement => {
  const element = Object.assign(document.createElement('span'), { className });
  element.append(...children);
  return element;
};

/** Shows `children` in place of some neighbouring elements, and returns what undoes that. */
function replace(elements: Element[], ...children: (Node | string)[]): () => void {
  const standIn = span(STAND_IN, ...children);
  elements.at(-1)?.after(standIn);
  for (const element of elements) element.classList.add(REPLACED);
  return () => {
    standIn.remove();
    for (const element of elements) element.classList.remove(REPLACED);
  };
}

/** Gives a figure another heading, and returns what undoes that. */
export function retitle(frame: Element | null, title: string): () => void {
  const heading = frame?.querySelector('figcaption :is(h3, strong)');
  if (!heading) return () => {};
  const published = span('', ...heading.childNodes);
  heading.append(published);
  replace([published], title);
  return () => heading.replaceChildren(...published.childNodes);
}

/** A claim's words with the marks and the caveats that follow them. */
function withMarks(words: Element): Element[] {
  const next = words.nextElementSibling;
  const between = words.nextSibling === next ? '' : words.nextSibling?.textContent;
  return [words, ...(next?.matches('.tick, .mark, .caveat, a:has(.badge)') && !between?.trim() ? withMarks(next) : [])];
}

/** The author's words, links and all, with the reader's numbers. */
function rewritten(words: Element, now: Judged, study: OpenStudy): (Node | string)[] {
  const copy = words.cloneNode(true) as Element;
  if (staysAsPublished(now)) return [...copy.childNodes];
  if (isWordless(now.use)) return [now.text];
  const places = [...copy.querySelectorAll('.quote')];
  const quoted = usesWithin(now.use).filter((inner) => study.quotes.has(inner));
  if (places.length !== quoted.length || now.quotes.length !== quoted.length) return [now.text];
  for (const caveat of copy.querySelectorAll('.caveat')) caveat.remove();
  for (const [index, place] of places.entries()) place.textContent = now.quotes[index]?.text ?? '';
  return [...copy.childNodes];
}

function showClaim(claim: Judged, study: OpenStudy): (() => void)[] {
  const { anchor } = claim.use;
  const inPlace = anchor ? document.getElementById(anchor) : null;
  if (!anchor || !inPlace) return [];
  const mark = `with your choices: ${chosenVerdict(claim)}`;
  const caveat = claimCaveat({ ...claim, quotes: [] });
  const repeated = document.querySelectorAll(`[data-claim="${CSS.escape(anchor)}"]`);
  return [inPlace, ...repeated].map((words) =>
    replace(
      withMarks(words),
      ...rewritten(words, claim, study),
      ' ',
      span(`explore-verdict ${claim.verdict}`, `(${mark})`),
      ...(caveat ? [' ', span('caveat', `(${caveat})`)] : []),
    ),
  );
}

/** A claim can rest on two figures, so those of all open panels are judged together. */
const made = new Map<Figure, Figure>();
let undo: (() => void)[] = [];

/** Makes the claims on a study's own page follow `figure`, the reader's version of `published`. */
export function followOnPage(study: OpenStudy, published: Figure, figure: Figure): void {
  if (figure === published) made.delete(published);
  else made.set(published, figure);
  for (const restore of undo) restore();
  undo = claimsAsChosen(study, made).flatMap(({ now }) => showClaim(now, study));
}
