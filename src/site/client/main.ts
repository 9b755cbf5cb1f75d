// The only script that a page loads by itself. Every page reads in full without it.
import { addCopyButtons, writeClipboard } from './features/copy.ts';
import { acceptRuns } from './features/drop.ts';
import { followReader } from './features/position.ts';
import { enableThemeButton } from './features/theme.ts';

function openSearch(): void {
  void import('./features/search.ts').then((search) => search.openSearch());
}

document.querySelector('.search-button')?.addEventListener('click', openSearch);
addEventListener('keydown', (event) => {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  const isTyping =
    target instanceof HTMLElement && (target.isContentEditable || target.matches('input,textarea,select'));
  if (ctrlKey || metaKey ? key.toLowerCase() === 'k' && !altKey : key === '/' && !isTyping) {
    event.preventDefault();
    openSearch();
  }
});

const copying = [addCopyButtons, writeClipboard] as const;
const explorer = () => import('./explore/open.ts');
for (const button of document.querySelectorAll<HTMLElement>('[data-explore]'))
  button.onclick = () =>
    explorer().then(
      ({ explore }) => explore(button, copying),
      () => button.replaceChildren('Could not load. Reload the page'),
    );
const reopen = () => location.search.includes('explore=') && explorer().then(({ restore }) => restore(copying));
addEventListener('popstate', reopen);
void reopen();

enableThemeButton();
addCopyButtons();
followReader();
acceptRuns();
for (const table of document.querySelectorAll<HTMLTableElement>('table[data-sortable]'))
  void import('./features/sort.ts').then(({ makeSortable }) => makeSortable(table));
