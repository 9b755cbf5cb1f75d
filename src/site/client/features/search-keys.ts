/** Opens the search, whose code is loaded on first use, by its button, `/` or Ctrl-K. */
export function enableSearch(): void {
  const button = document.querySelector<HTMLElement>('.search-button');
  if (!button) return;
  /** What has been typed while the code loads; null at other times. */
  let typed: string | null = null;
  let address = button.dataset.script ?? '';

  button.onclick = async () => {
    if (typed !== null) return;
    typed = '';
    let label = 'Search';
    try {
      const search: typeof import('./search.ts') = await import(address);
      search.openSearch(typed);
    } catch {
      // A browser remembers that an address failed.
      address += '?';
      label = 'Could not load. Try again';
    }
    button.lastElementChild?.replaceChildren(label);
    typed = null;
  };
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey, target } = event;
    const isTyping =
      target instanceof HTMLElement && (target.isContentEditable || target.matches('input,textarea,select'));
    const isCommand = ctrlKey || metaKey;
    if (typed !== null && !isCommand && /^(?:.|Backspace)$/u.test(key))
      typed = key === 'Backspace' ? typed.slice(0, -1) : typed + key;
    else if (isCommand ? key.toLowerCase() === 'k' && !altKey : key === '/' && !isTyping) button.click();
    else return;
    event.preventDefault();
  });
}
