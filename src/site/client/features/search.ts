import { addStyles } from '../add-styles.ts';
import { type Found, find, type Hit } from './pagefind.ts';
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

function resultOf({ url, excerpt, meta }: Found): HTMLElement {
  const title = element('strong', {}, meta.title ?? url);
  const kind = element('span', { className: 'badge' }, meta.kind ?? 'Page');
  return element('li', {}, element('a', { href: url }, title, ' ', kind, element('p', {}, ...excerptOf(excerpt))));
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

/** The next few results, and a button for those after them. */
async function resultsOf(hits: Hit[]): Promise<HTMLElement[]> {
  const found = await Promise.all(hits.slice(0, PAGE_SIZE).map((hit) => hit.data()));
  const rest = hits.slice(PAGE_SIZE);
  if (rest.length === 0) return found.map(resultOf);
  const more = element('li', {}, element('button', {}, `Show more (${rest.length} left)`));
  more.onclick = async () => {
    const items = await resultsOf(rest);
    more.replaceWith(...items);
    items[0]?.querySelector('a')?.focus();
  };
  return [...found.map(resultOf), more];
}

async function answerTo(term: string): Promise<[summary: string, items: HTMLElement[]]> {
  if (term === '') return [HINT, []];
  try {
    const hits = await find(term);
    const count = hits.length === 1 ? '1 page' : `${hits.length || 'No'} pages`;
    return [`${count} found for “${term}”.`, await resultsOf(hits)];
  } catch {
    return ['The search index could not be loaded. It is made when the site is built.', []];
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

input.oninput = () => {
  searching = search();
};
form.onsubmit = async (event) => {
  event.preventDefault();
  await searching;
  list.querySelector('a')?.click();
};
dialog.onclick = ({ target }) => {
  // The dialog itself is hit only on its backdrop.
  if (target === dialog || (target instanceof Element && target.closest('a'))) dialog.close();
};
dialog.onkeydown = (event) => {
  // In a search field, the first Escape would only clear the text.
  if (event.key === 'Escape') dialog.close();
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const stops = [input, ...list.querySelectorAll<HTMLElement>('a,button')];
  const next = stops.indexOf(document.activeElement as HTMLElement) + (event.key === 'ArrowDown' ? 1 : -1);
  stops.at(next % stops.length)?.focus();
};
addStyles(styles);
document.body.append(dialog);

export function openSearch(): void {
  if (!dialog.open) dialog.showModal();
  input.focus();
  input.select();
}
