import { DEFAULT_KEY, detailDataset, type Imported } from '../../importers/imported.ts';
import { freeName } from '../../importers/names.ts';
import type { FigureDraft } from './figure-draft.ts';
import { type Picked, pickFigures } from './figures.ts';
import { plainName } from './plain-name.ts';
import { type Found, fromImported } from './read-results.ts';

function firstFigure(rows: Imported, { table, fileCount }: Found): FigureDraft | undefined {
  const [first] = pickFigures(fromImported(rows, table.file, fileCount, []), undefined).figures.values();
  return first;
}

/** How a load test's throughput divides among its requests is set by its script, so only the total's is a result. */
function totalFigures(found: Found): FigureDraft[] {
  const { imported, showing } = found;
  const rows = imported?.rows.filter(([name]) => name === showing?.total) ?? [];
  if (!imported || !showing?.total || rows.length === 0 || rows.length === imported.rows.length) return [];
  const figure = firstFigure({ ...imported, rows, showing: { measures: ['throughput_per_s'] } }, found);
  if (figure?.keys.get('y') !== 'throughput_per_s' || figure.keys.has('where')) return [];
  figure.keys.set('where', new Map([[DEFAULT_KEY, showing.total]]));
  return [figure];
}

function detailFigures(found: Found, data: string): FigureDraft[] {
  return [...(found.imported?.details ?? [])].flatMap(([detail, rows]) => {
    const figure = firstFigure(rows, found);
    // One or two intervals make no line.
    if (!figure?.keys.has('kind') || (detail === 'intervals' && figure.keys.get('x') !== 'elapsed_s')) return [];
    figure.keys.set('data', detailDataset(data, detail));
    return figure;
  });
}

/** Names the total that a figure leaves out, in place of all the rest, so that a later run's new requests show too. */
function withoutTotal(figure: FigureDraft, { roles: { key }, showing }: Found): FigureDraft {
  const where = figure.keys.get('where');
  const parts = where instanceof Map ? where.get(DEFAULT_KEY) : undefined;
  const total = showing?.total;
  if (!(where instanceof Map) || !Array.isArray(parts) || !total || !key?.names.includes(total)) return figure;
  if (!key.names.every((name) => parts.includes(name) !== (name === total))) return figure;
  const filter = new Map(where).set(DEFAULT_KEY, new Map([['not', total]]));
  return { ...figure, keys: new Map(figure.keys).set('where', filter) };
}

/** Adds the figures for what a tool gives beside its scenarios' rounds: their total, histograms and intervals. */
export function withToolFigures(picked: Picked, found: Found, data: string): Picked {
  const totals = totalFigures(found);
  const figures = new Map<string, FigureDraft>();
  for (const figure of [...totals, ...picked.figures.values(), ...detailFigures(found, data)])
    figures.set(freeName(plainName(figure.name) ?? 'figure', figures.keys()), withoutTotal(figure, found));
  return { ...picked, figures, shown: picked.shown + totals.length };
}
