import { RunView } from '../../../analysis/data/run-view.ts';
import type { Evaluation } from '../../../analysis/evaluation.ts';
import { groupBy } from '../../../base/collections.ts';
import type { Dataset } from '../../../model/dataset.ts';
import { OPAQUE, type StandIn } from './fingerprint.ts';

/**
 * What the large objects of an evaluation are made from, which is quicker to fingerprint than they are. The inputs of
 * views and figures are those by which `evaluate` reuses them. `tables` has a digest of how each data file was read.
 */
export function standInsOf({ hub, views, studies }: Evaluation, tables: Map<string, string>): StandIn {
  const inputs = new Map<object, unknown>();
  const owners = new Map<object, Dataset>();
  for (const page of hub.pages) inputs.set(page, [page.file, page.route, page.text, page.captions]);
  for (const dataset of hub.datasets.values()) {
    for (const run of dataset.runs) {
      // A file of many runs is split by the dataset's settings.
      inputs.set(run.table, [tables.get(run.table.file) ?? OPAQUE, run.table.file, run.id, dataset.spec]);
      owners.set(run, dataset);
    }
  }
  const specs = groupBy(
    [...hub.studies.values()].flatMap(({ figures }) => figures),
    ({ data }) => data,
  );
  for (const [name, view] of views) inputs.set(view, [view.dataset, specs.get(name)]);
  for (const { study, figures } of studies.values()) {
    for (const figure of figures) {
      inputs.set(figure, [study, figure.spec.id, figure.data]);
      for (const [index, part] of [...figure.panels, ...figure.points].entries()) inputs.set(part, [figure, index]);
    }
  }
  return (value) => (value instanceof RunView ? [value.run, owners.get(value.run) ?? OPAQUE] : inputs.get(value));
}
