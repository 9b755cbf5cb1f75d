const collator = new Intl.Collator('en', { numeric: true });

function sortBy(table: HTMLTableElement, header: HTMLTableCellElement, rowsInFileOrder: HTMLTableRowElement[]): void {
  const sign = header.ariaSort === 'ascending' ? -1 : 1;
  for (const other of table.querySelectorAll<HTMLTableCellElement>('thead th')) other.ariaSort = null;
  header.ariaSort = sign > 0 ? 'ascending' : 'descending';
  const isNumeric = header.classList.contains('number');
  const keyed = rowsInFileOrder.map((row) => {
    const cell = row.cells[header.cellIndex];
    const text = cell?.textContent ?? '';
    const value = Number.parseFloat(cell?.dataset.value ?? text);
    return { row, text, value, isMissing: isNumeric ? Number.isNaN(value) : text === '' };
  });
  // What was not measured comes last either way: it is neither the least nor the most.
  keyed.sort((a, b) => {
    if (a.isMissing || b.isMissing) return Number(a.isMissing) - Number(b.isMissing);
    return sign * (isNumeric ? a.value - b.value : collator.compare(a.text, b.text));
  });
  table.tBodies[0]?.append(...keyed.map(({ row }) => row));
}

export function makeSortable(table: HTMLTableElement): void {
  const rows = [...(table.tBodies[0]?.rows ?? [])];
  for (const header of table.querySelectorAll<HTMLTableCellElement>('thead th')) {
    const button = Object.assign(document.createElement('button'), {
      className: 'sort',
      ariaLabel: `Sort by ${header.textContent}`,
    });
    button.onclick = () => sortBy(table, header, rows);
    header.append(button);
  }
}
