import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Figure } from '../../analysis/figure.ts';
import { confoundersIn } from '../../analysis/figures/confounders.ts';
import { unique } from '../../base/collections.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import { withValue } from '../store/yaml-edit.ts';
import type { FigureDraft } from './figure-draft.ts';

// What a first check finds in a drafted figure is put before its readers, as an author would.

const namingOf = ({ spec: { x = [], series } }: Figure): string[] => [...x, ...(series === undefined ? [] : [series])];

/** Gives a name, in the dataset's YAML, to the point that has nothing in its column. */
export function labelBlanks(scratch: string, figure: Figure): void {
  const { file } = figure.dataset.source;
  for (const name of namingOf(figure)) {
    if (!figure.points.some(({ view, rows: [row = 0] }) => view.labels(name)?.nameAt(row) === '')) continue;
    const yaml = readFileSync(join(scratch, file), 'utf8');
    fileWriter(scratch)(file, withValue(yaml, ['columns', name, 'labels'], new Map([['', '(none)']])));
  }
}

/** The draft, with a table that shows whatever else its points differ in. */
export function withConfoundersListed(draft: FigureDraft, figure: Figure): FigureDraft {
  const others = confoundersIn(figure).map(({ column }) => column);
  const hasRowTable = !draft.keys.has('kind') || draft.keys.get('kind') === 'line';
  if (others.length === 0 || !figure.spec.y || !hasRowTable) return draft;
  const columns = unique([...namingOf(figure), ...others, ...figure.spec.y]);
  return { ...draft, keys: new Map(draft.keys).set('columns', columns) };
}
