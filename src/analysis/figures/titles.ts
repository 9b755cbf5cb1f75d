import { withUnit } from '../../base/format.ts';
import type { DatasetView } from '../data/dataset-view.ts';
import type { Metric } from '../figure.ts';

/** `Ingress workers` in mid-sentence; `I/O workers` stays as it is. */
export const uncapitalize = (label: string): string =>
  label.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());

/** A setting as a sentence names it: `4 threads`, `level 3`, `n = 8`, `payload 64 B`. A word stands for itself. */
export function settingTitle(text: string, column: Metric | null): string {
  if (!column || !/^[-+]?\d[\d.]*(?:e[-+]?\d+)?$/i.test(text)) return text;
  if (column.name.length === 1 && column.label === column.name.toUpperCase())
    return `${column.name} = ${withUnit(text, column.unit)}`;
  const label = uncapitalize(column.label);
  if (column.unit || !/\p{Ll}{2}(?:[^\Wsui]|ie|sse)s$/u.test(label)) return `${label} ${withUnit(text, column.unit)}`;
  const singular = label.replace(/ies$/, 'y').replace(/(ss|ch|sh|x)es$|s$/, '$1');
  return `${text} ${Number(text) === 1 ? singular : label}`;
}

/** A column's value as a sentence names it: by its label, else as a setting. */
export const valueTitle = (data: DatasetView, column: string, raw: string): string =>
  data.labelOf(column, raw) ?? settingTitle(raw, data.metric(column));
