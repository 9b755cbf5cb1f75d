import { addStyles } from '../add-styles.ts';
import { bestSection, type Found, find, forget, type Hit } from './pagefind.ts';
import styles from './search.css' with { type: 'text' };

const PAGE_SIZE = 8;
const HINT = 'Search the studies, guides and scenarios.';

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Only the marks are taken as markup: the rest is a page's text, in which Pagefind escapes only `<` and `>`. */
function excerptOf(html: string): (Node | string)[] {
  return html.split(/<\/?mark>/).map((piece, index) => {
    const text = piece.replaceAll('&lt;', '<').replaceAll('&gt;', '>');
    return index % 2 === 1 ? element('mark', {}, text) : text;
  });
}

function resultOf(found: Found, term: string): HTMLElement {
  const section = bestSection(found, term);
  const { url, excerpt } = section ?? found;
  const { title = url, kind = 'Page' } = found.meta;
  const place = section && section.title !== title ? ` › ${section.title}` : '';
  const name = [element('strong', {}, title + place), ' ', element('span', { className: 'badge' }, kind)];
  return element('li', {}, element('a', { href: url }, ...name, element('p', {}, ...excerptOf(excerpt))));
}

const input = element('input', { type: 'search', placeholder: 'Search', ariaLabel: 'Search', spellcheck: false });
const close = element(
  'button',
  { type: 'button' as const, className: 'button', onclick: () => dialog.close() },
  'Close',
);
const form = element('form', { role: 'search' }, input, close);
const status = element('p', { role: 'status' }, HINT);
const list = element('ul', {});
const dialog = element('dialog', { className: 'search', ariaLabel: 'Search' }, form, status, list);

function failure(): string {
  forget();
  return 'The search index could not be loaded. It is made when the site is built. Press Enter to try again.';
}

/** The next few results, and a button for those after them. */
async function resultsOf(hits: Hit[], term: string): Promise<HTMLElement[]> {
  const shown = await Promise.all(hits.slice(0, PAGE_SIZE).map(async (hit) => resultOf(await hit.data(), term)));
  const rest = hits.slice(PAGE_SIZE);
  if (rest.length === 0) return shown;
  const more = element('li', {}, element('button', {}, `Show more (${rest.length} left)`));
  more.onclick = async () => {
    const items = await resultsOf(rest, term).catch(() => null);
    if (!items) return void status.replaceChildren(failure());
    more.replaceWith(...items);
    items[0]?.querySelector('a')?.focus();
  };
  return [...shown, more];
}

async function answerTo(term: string): Promise<[summary: string, items: HTMLElement[]]> {
  if (term === '') return [HINT, []];
  try {
    const hits = await find(term);
    const count = hits.length === 1 ? '1 page' : `${hits.length || 'No'} pages`;
    return [`${count} found for “${term}”.`, await resultsOf(hits, term)];
  } catch {
    return [failure(), []];
  }
}

let searching = Promise.resolve();

async function search(): Promise<void> {
  const term = input.value.trim();
  const [summary, items] = await answerTo(term);
  // The reader has typed on meanwhile.
  if (term !== input.value.trim()) return;
  status.textContent = summary;
  list.replaceChildren(...items);
}

/** A search that found nothing may have lost a file on the way, so its repeat starts afresh. */
function searchAgain(): void {
  if (status.textContent?.startsWith('No pages')) forget();
  searching = search();
}

input.oninput = () => {
  searching = search();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  await searching;
  const first = list.querySelector('a');
  if (first) first.click();
  else searchAgain();
};
dialog.onclick = ({ target }) => {
  // The dialog itself is hit only on its backdrop.
  if (target === dialog || (target instanceof Element && target.closest('a'))) dialog.close();
};
dialog.onkeydown = (event) => {
  // In a search field, the first Escape would only clear the text.
  if (event.key === 'Escape') {
    dialog.close();
    // Until the next frame, the hidden field would still take the keys.
    input.blur();
  }
  // Typing goes to the field from anywhere, apart from the space that presses a button.
  const isTyped =
    /^(?:\S|Backspace)$/u.test(event.key) || (event.key === ' ' && event.target instanceof HTMLAnchorElement);
  if (isTyped && !event.ctrlKey && !event.metaKey) input.focus();
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const stops = [input, ...list.querySelectorAll<HTMLElement>('a,button')];
  const next = stops.indexOf(document.activeElement as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1);
  stops.at(next % stops.length)?.focus();
};
addStyles(styles);
document.body.append(dialog);

/** `typed` is what the reader typed while this code was on its way. */
export function openSearch(typed: string): void {
  if (!dialog.open) dialog.showModal();
  input.focus();
  if (typed) input.value = typed;
  else input.select();
  searchAgain();
}
