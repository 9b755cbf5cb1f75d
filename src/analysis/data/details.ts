import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { DETAILS, detailDataset } from '../../importers/imported.ts';
import type { Hub } from '../../model/hub.ts';
import { placeOf } from '../../model/source.ts';

/** Warns where figures show a tool's histogram or intervals from another run than its rounds are published from. */
export function detailsOutOfStep({ datasets, studies }: Pick<Hub, 'datasets' | 'studies'>): Diagnostic[] {
  const shown = new Set([...studies.values()].flatMap(({ figures }) => figures.map(({ data }) => data)));
  return [...datasets.values()].flatMap(({ name, published: { id } }) =>
    DETAILS.flatMap((detail) => {
      const part = datasets.get(detailDataset(name, detail));
      if (part?.spec.detail !== detail || !shown.has(part.name) || part.published.id === id) return [];
      const message = `This dataset publishes the run ${quote(part.published.id)}, but ${quote(name)}, whose ${detail} it holds, publishes ${quote(id)}.`;
      return warning('detail-out-of-step', placeOf(part.source, 'published'), message, 'Publish the same run in both.');
    }),
  );
}
