import { hasFailed } from '../analysis/data/caveat.ts';
import { lostShare } from '../analysis/data/loss.ts';
import { cellText, styleOf } from '../analysis/display.ts';
import type { Evaluation, Scenario } from '../analysis/evaluation.ts';
import type { Metric, Sample } from '../analysis/figure.ts';
import { type Variant, variantsOf } from '../analysis/scenario.ts';
import { unique } from '../base/collections.ts';
import { attempt } from '../base/diagnostics.ts';
import { expected } from '../base/expected.ts';
import { listOf } from '../base/text.ts';
import { pointNote } from './caveats.ts';
import { intervalText } from './spread.ts';
import { numberColumn, type TextTable, textColumn } from './table.ts';

const MAX_VARIANTS = 500;

const isResult = (sample: Sample): boolean => sample.value !== null || hasFailed(sample);

/** One setting: a row for each metric. */
function resultsOfOne({ view, rows }: Variant, metrics: Metric[], note: string | null): TextTable {
  const cells = metrics.map((metric) => {
    const sample = view.sample(metric, rows);
    const style = styleOf(metric, [{ metric, sample }]);
    const spreads = [sample.range, sample.interval].map((spread) => intervalText(style, metric, spread));
    return [style.title, cellText(style, { metric, sample }), ...spreads, sample.range ? String(sample.n ?? '') : ''];
  });
  const columns = [textColumn('Metric'), ...['Value', 'Range', '95% interval', 'Rounds'].map(numberColumn)];
  const isFilled = (_: unknown, index: number): boolean => index < 2 || cells.some((row) => row[index] !== '');
  return {
    columns: columns.filter(isFilled),
    rows: cells.map((row, index) => ({ cells: row.filter(isFilled), note: index === 0 ? note : null })),
  };
}

export function scenarioTables(
  { views }: Evaluation,
  scenario: Scenario,
): { parameters: TextTable; results: TextTable } {
  const data = expected(views.get(scenario.dataset.name), `the dataset ${scenario.dataset.name}`);
  const variants = variantsOf(data, scenario).slice(0, MAX_VARIANTS);
  const view = variants[0]?.view ?? data.published;
  const settings = data.parameters(view).map((name, index) => {
    const names = variants.map((variant) => data.nameOf(name, variant.settings[index] ?? ''));
    return { label: data.metric(name).label, names, values: unique(names.map(({ text }) => text)) };
  });
  const parameters = {
    columns: [textColumn('Parameter'), textColumn('Value')],
    rows: settings
      .filter(({ values }) => values.some(Boolean))
      .map(({ label, values, names }) => ({
        cells: [label, listOf(values.filter(Boolean), 20)],
        names: [undefined, values.length === 1 ? names[0] : undefined],
      })),
  };

  // A scenario that the published run lacks has its parameters from another run, and no results.
  const isMeasured = (metric: Metric): boolean =>
    view === data.published && !!attempt([], () => variants.some(({ rows }) => isResult(view.sample(metric, rows))));
  const metrics = data.measures(view).filter(isMeasured);
  const noteOf = ({ rows }: Variant): string | null =>
    pointNote(
      { loss: lostShare(view, rows) },
      metrics.map((metric) => view.sample(metric, rows)),
    );
  const [only, ...others] = variants;
  if (only && others.length === 0) return { parameters, results: resultsOfOne(only, metrics, noteOf(only)) };

  const varied = settings.filter(({ values }) => values.length > 1);
  const measured = metrics.map((metric) => {
    const readings = variants.map(({ rows }) => ({ metric, sample: view.sample(metric, rows) }));
    const style = styleOf(metric, readings);
    return { title: style.title, cells: readings.map((reading) => cellText(style, reading)) };
  });
  const results = {
    columns: [...varied.map(({ label }) => textColumn(label)), ...measured.map(({ title }) => numberColumn(title))],
    rows: variants.map((variant, row) => ({
      cells: [...varied.map(({ names }) => names[row]?.text ?? ''), ...measured.map(({ cells }) => cells[row] ?? '')],
      names: varied.map(({ names }) => names[row]),
      note: noteOf(variant),
    })),
  };
  return { parameters, results };
}
