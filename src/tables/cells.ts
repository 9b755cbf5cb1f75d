// How people, spreadsheets, pandas, R and databases say that there is no value.
const NOT_MEASURED = /^(?:|n\/a|n\.a\.|na|<na>|#n\/a|[+-]?nan|nat|null|\\n|nil|none|undefined|-{1,3}|[−–—])$/i;

/** A bracketed word such as `[Proxy]`, which stands for a value that was not measured and is shown as written. */
export const isPlaceholder = (label: string): boolean => /^\[\p{L}[^[\]]*\]$/u.test(label);

/** Whether a cell says that there is no value. A placeholder does too. */
export const isNotMeasured = (label: string): boolean => NOT_MEASURED.test(label) || isPlaceholder(label);
