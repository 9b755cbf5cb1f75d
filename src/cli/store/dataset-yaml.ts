import { DatasetView } from '../../analysis/data/dataset-view.ts';
import { lossColumns } from '../../analysis/data/loss.ts';
import { RunView } from '../../analysis/data/run-view.ts';
import { readColumnName } from '../../base/column-name.ts';
import { type Diagnostic, warning } from '../../base/diagnostics.ts';
import { columnKey, listOf, quote } from '../../base/text.ts';
import { indexOfColumn, isPlainTable, type Reading } from '../../importers/imported.ts';
import { parametersImpliedBy } from '../../kinds/specs.ts';
import { loadHub } from '../../load/hub.ts';
import { declaredColumn } from '../../model/dataset.ts';
import type { DatasetSpec } from '../../model/schemas/dataset.ts';
import type { Column } from '../../tables/table.ts';
import type { RunTable } from './run-table.ts';
import type { StoredDataset } from './stored-dataset.ts';
import { withValue } from './yaml-edit.ts';

/** The run that is published without `published` saying so. */
export function impliedPublished({ spec, runs }: StoredDataset): string | undefined {
  if (spec.published !== undefined || spec.runs) return undefined;
  if (runs.has('main')) return 'main';
  return runs.size === 1 ? [...runs.keys()][0] : undefined;
}

/** The dataset as pages see it now. Reading the whole hub is slow, so it is put off until something depends on it. */
function presentView({ root, name, runs }: StoredDataset): () => DatasetView | null {
  let view: DatasetView | null | undefined = runs.size === 0 ? null : undefined;
  return () => {
    if (view !== undefined) return view;
    const { datasets, studies } = loadHub(root);
    const dataset = datasets.get(name);
    const figures = [...studies.values()].flatMap((study) => study.figures).filter(({ data }) => data === name);
    view = dataset ? new DatasetView(dataset, parametersImpliedBy(figures)) : null;
    return view;
  };
}

const mayBeSet = ({ name, values }: Column): boolean =>
  readColumnName(name).better === null && new Set(values).size > 1;

/** The parameters to declare, or null to leave them to be inferred. */
function parametersOf(
  { spec }: StoredDataset,
  { imported, table }: RunTable,
  present: () => DatasetView | null,
): string[] | null {
  const withNew = (known: string[]): string[] => [
    ...known,
    ...imported.parameters.filter((name) => indexOfColumn(known, name) < 0),
  ];
  if (spec.parameters) return withNew(spec.parameters);
  if (isPlainTable(imported)) {
    // Text columns are inferred anyway, and a list would shut out any numeric parameter that is not on it.
    const numeric = table.columns.filter(({ kind }) => kind === 'number');
    const isSet = ({ name }: Column): boolean => imported.parameters.includes(name);
    if (!numeric.some(isSet) || numeric.some((column) => !isSet(column) && mayBeSet(column))) return null;
  }
  const inferred = present()?.parameters();
  const parameters = withNew(inferred ?? []);
  return parameters.length === inferred?.length ? null : parameters;
}

function withColumns(text: string, { spec }: StoredDataset, { imported }: RunTable): string {
  let edited = text;
  for (const [name, facts] of imported.columns) {
    const declared = declaredColumn(spec, name);
    const spelling = [...(spec.columns?.keys() ?? [])].find((key) => columnKey(key) === columnKey(name)) ?? name;
    for (const fact of ['label', 'unit', 'better'] as const) {
      const value = facts[fact];
      if (value !== undefined && declared?.[fact] === undefined)
        edited = withValue(edited, ['columns', spelling, fact], value);
    }
  }
  return edited;
}

/** Declares how a file was read, so that later ones are read the same way. What `spec` says already stands. */
export function withReading(text: string, reading: Reading, spec: Partial<DatasetSpec> = {}): string {
  return (['rows', 'fillDown', 'roundColumns', 'failed', 'detail'] as const).reduce((edited, key) => {
    const value = reading[key];
    return value === undefined || spec[key] !== undefined ? edited : withValue(edited, [key], value);
  }, text);
}

/** The dataset's YAML with what the run says about its columns. What it says already stands. */
export function describedDataset(
  text: string,
  dataset: StoredDataset,
  run: RunTable,
  replaced: string | null,
  diagnostics: Diagnostic[],
): string {
  const { spec, source } = dataset;
  const present = presentView(dataset);
  const view = new RunView({ id: '', meta: { notes: [] }, table: run.table }, dataset);
  const isGone = (name: string): boolean => {
    if (replaced === null || view.column(name)) return false;
    const data = present();
    const holders = data?.dataset.runs.filter((other) => data.of(other).column(name)) ?? [];
    return holders.length === 1 && holders[0]?.id === replaced;
  };

  const parameters = parametersOf(dataset, run, present)?.filter((name) => !isGone(name));
  let edited = withColumns(parameters ? withValue(text, ['parameters'], parameters) : text, dataset, run);
  const { loss, reading } = run.imported;
  // The stored rows are filled in, and a tool's empty cell in a later run would be none to fill.
  edited = withReading(edited, { ...reading, fillDown: undefined }, spec);
  if (loss && !spec.loss) {
    const data = present();
    if (!data || !lossColumns(data) || isGone('lost'))
      edited = withValue(edited, ['loss'], new Map(Object.entries(loss)));
  }

  const gone = [...(spec.columns?.keys() ?? []), ...Object.values(spec.loss ?? {})].filter(isGone);
  if (gone.length > 0) {
    const message = `This file describes ${listOf(gone.map(quote))}, which only the replaced run had.`;
    diagnostics.push(warning('import-column-gone', source, message, 'Remove what no longer applies.'));
  }
  return edited;
}
