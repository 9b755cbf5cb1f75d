// How people, spreadsheets, pandas, R and databases say that there is no value.
const NOT_MEASURED = /^(?:|n\/a|n\.a\.|na|<na>|#n\/a|[+-]?nan|nat|null|\\n|nil|none|undefined|-{1,3}|[−–—])$/i;

/** A bracketed word such as `[Proxy]`, which stands for a value that was not measured and is shown as written. */
export const isPlaceholder = (label: string): boolean => /^\[\p{L}[^[\]]*\]$/u.test(label);

/** Whether a cell says that there is no value. A placeholder does too. */
export const isNotMeasured = (label: string): boolean =>
  NOT_MEASURED.test(label) || (label[0] === '[' && isPlaceholder(label));

/** Drops the white space around a cell, including the invisible kinds that come with text pasted from a web page. */
export function trimCell(cell: string): string {
  const first = cell.charCodeAt(0);
  const last = cell.charCodeAt(cell.length - 1);
  if (first > 32 && first < 127 && last > 32 && last < 127) return cell;
  // The last is the end-of-file mark of DOS.
  const isBlank = (at: number): boolean => /[\s\u200b\u200e\u200f\u2060]/.test(cell.charAt(at)) || cell[at] === '\x1a';
  let start = 0;
  let end = cell.length;
  while (start < end && isBlank(start)) start++;
  while (start < end && isBlank(end - 1)) end--;
  return cell.slice(start, end);
}
