function makeSortable(table: HTMLTableElement): void {
  if (table.rows.length < 3 || table.querySelector('[rowspan],[colspan]')) return;
  for (const header of table.querySelectorAll<HTMLTableCellElement>('thead th')) {
    const button = Object.assign(document.createElement('button'), {
      className: 'sort',
      ariaLabel: `Sort by ${header.textContent}`,
    });
    button.onclick = () => import('../sort/sort-table.ts').then(({ sortTable }) => sortTable(table, header));
    header.append(button);
  }
}

/** Gives each column a button. The code that sorts is loaded on first use. */
export function addSortButtons(within: ParentNode): void {
  for (const table of within.querySelectorAll<HTMLTableElement>('.table table')) makeSortable(table);
}
