import { groupBy } from '../../base/collections.ts';
import { type Diagnostic, error, warning } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { labelKey, listOf, quote } from '../../base/text.ts';
import type { ColumnSpec } from '../../model/schemas/dataset.ts';
import { placeOf } from '../../model/source.ts';
import type { DatasetView } from './dataset-view.ts';

/** How readers see a value of a column. */
export interface ValueName {
  /** Its label, else the value itself. Plain text, which whoever prints it escapes. */
  text: string;
  /** An absolute address with a safe scheme. */
  href: string | null;
  isCode: boolean;
}

const isSafeLink = (href: string): boolean =>
  /^(?:https?:\/\/|mailto:)[^\s\p{Cc}]+$/iu.test(href) && URL.canParse(href);

const byLabelKey = (entries: Map<string, string> | undefined): Map<string, string> =>
  new Map([...(entries ?? [])].map(([raw, entry]) => [labelKey(raw.normalize('NFC').trim()), entry]));

export function namerOf(column: ColumnSpec | undefined): (raw: string) => ValueName {
  const [labels, links] = [byLabelKey(column?.labels), byLabelKey(column?.links)];
  return (raw) => {
    const href = links.get(labelKey(raw));
    return {
      text: labels.get(labelKey(raw))?.trim() || raw,
      href: href !== undefined && isSafeLink(href) ? href : null,
      isCode: column?.code ?? false,
    };
  };
}

/** Reports a column's unsafe links, its labels and links for values that no run has, and values that would look alike. */
export function checkValueNames(data: DatasetView, name: string, diagnostics: Diagnostic[]): void {
  const { spec, source, runs } = data.dataset;
  const column = spec.columns?.get(name);
  if (!column?.labels && !column?.links) return;
  for (const [raw, href] of column.links ?? []) {
    if (isSafeLink(href)) continue;
    const message = `The link of ${quote(raw)}, ${quote(href)}, is not a web address.`;
    const fix = 'Write a whole address that starts with https://, http:// or mailto:, with %20 for a space.';
    diagnostics.push(error('unsafe-link', placeOf(source, 'columns', name, 'links', raw), message, fix));
  }
  const known = data.published.labels(name)?.names ?? [];
  for (const key of ['labels', 'links'] as const) {
    for (const raw of column[key]?.keys() ?? []) {
      const isIn = (run: (typeof runs)[number]): boolean =>
        data.of(run).labels(name)?.codeOf(raw.normalize('NFC').trim(), true) !== undefined;
      if (isIn(data.dataset.published) || runs.some(isIn)) continue;
      const message = `No row has ${quote(raw)} in the column ${quote(name)}.`;
      const fix = suggest(raw, known.slice(0, 5000), 'values');
      diagnostics.push(warning('unknown-value', placeOf(source, 'columns', name, key, raw), message, fix));
    }
  }
  for (const [text, values] of groupBy(column.labels ? known : [], (raw) => data.nameOf(name, raw).text)) {
    if (values.length < 2) continue;
    const message = `${listOf(values.map(quote))} would look alike to readers, as ${quote(text)}.`;
    diagnostics.push(
      warning('duplicate-label', placeOf(source, 'columns', name, 'labels'), message, 'Give each a label of its own.'),
    );
  }
}
