/** An underscore inside a word is no markup, so `max_size` stays readable. */
const escaped = (text: string): string =>
  text
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<{|~&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');

function markdownOf(table: HTMLTableElement): string {
  const [head = [], ...body] = [...table.rows].map((row) => [...row.cells]);
  const texts = (cells: HTMLElement[]): string[] => cells.map((cell) => escaped(cell.textContent ?? ''));
  const rule = head.map((cell) => (getComputedStyle(cell).textAlign === 'right' ? '--:' : '---'));
  return [texts(head), rule, ...body.map(texts)].map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}

/** A page on plain HTTP has no clipboard API. */
export async function writeClipboard(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  addEventListener('copy', fill, { once: true });
  if (document.execCommand('copy')) return;
  removeEventListener('copy', fill);
  throw new Error();
}

function addButton(to: Element | null, label: string, text: () => string): void {
  const button = Object.assign(document.createElement('button'), {
    className: 'copy',
    textContent: label,
    ariaLive: 'polite',
  });
  button.onclick = async () => {
    button.textContent = await writeClipboard(text()).then(
      () => 'Copied',
      () => 'Could not copy',
    );
    setTimeout(() => button.replaceChildren(label), 1500);
  };
  to?.append(button);
}

export function addCopyButtons(within: ParentNode): void {
  for (const code of within.querySelectorAll('.code pre'))
    addButton(code.parentElement, 'Copy', () => code.textContent ?? '');
  for (const table of within.querySelectorAll<HTMLTableElement>('.table table'))
    addButton(table.closest('.table'), 'Copy as Markdown', () => markdownOf(table));
}
