// The only script that a page loads by itself. Every page reads in full without it.
import { addCopyButtons, writeClipboard } from './features/copy.ts';
import { acceptRuns } from './features/drop.ts';
import { followReader } from './features/position.ts';
import { enableSearch } from './features/search-keys.ts';
import { addSortButtons } from './features/sort.ts';
import { enableThemeButton } from './features/theme.ts';

function addControls(within: ParentNode): void {
  addCopyButtons(within);
  addSortButtons(within);
}

const copying = [addControls, writeClipboard] as const;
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

enableSearch();
enableThemeButton();
addControls(document);
followReader();
acceptRuns();
