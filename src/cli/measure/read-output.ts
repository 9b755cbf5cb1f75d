import { RunView } from '../../analysis/data/run-view.ts';
import { unique } from '../../base/collections.ts';
import { type Diagnostic, error, isError, Problem } from '../../base/diagnostics.ts';
import { listOf, quote } from '../../base/text.ts';
import { importResults } from '../../importers/import.ts';
import { type Imported, isPlainTable } from '../../importers/imported.ts';
import { placeOf } from '../../model/source.ts';
import { tableFromRows } from '../../tables/from-rows.ts';
import { importOptions } from '../store/stored-dataset.ts';
import type { Execution } from './execute.ts';
import { type Job, type Plan, TIMED } from './plan.ts';
import { keyOf } from './scenarios.ts';

export const timeOf = ({ seconds }: Execution, plan: Plan): Imported => ({
  format: TIMED,
  header: ['time_s'],
  rows: [[Number(seconds.toFixed(6))]],
  parameters: [],
  columns: new Map(),
  meta: {},
  key: keyOf(plan.dataset),
});

/** Whether the results have a column that one of the study's figures shows. */
function feedsFigures({ header, rows }: Imported, { dataset, metrics }: Plan): boolean {
  const cells = rows.slice(0, 100).map((row) => row.map((cell) => String(cell ?? '')));
  const { table } = tableFromRows(header, cells, { ...importOptions(dataset), file: '', decimal: '.' });
  const view = table && new RunView({ id: '', meta: { notes: [] }, table }, dataset);
  return metrics.length === 0 || metrics.some((name) => view?.column(name));
}

/** The results in a command's output. A problem is placed at the command, since the output is in no file. */
export function readOutput(
  { output }: Execution,
  plan: Plan,
  job: Job,
): { imported: Imported | null; diagnostics: Diagnostic[] } {
  const { dataset, measure } = plan;
  const { knownColumns = [], ...given } = importOptions(dataset);
  const options = {
    ...given,
    file: '-',
    format: measure.format,
    rows: plan.rows,
    knownColumns: unique([...knownColumns, ...plan.metrics]),
  };
  let result = importResults(output, options);
  if (!result.imported || (isPlainTable(result.imported) && !feedsFigures(result.imported, plan))) {
    // A script may log around its lines of JSON.
    const records = Buffer.from(output)
      .toString()
      .match(/^\{\s*".*\}\r?$/gm);
    const second = records && importResults(Buffer.from(records.join('\n')), options);
    if (second?.imported && feedsFigures(second.imported, plan)) result = second;
  }
  const place = placeOf(dataset.source, 'measure', 'command');
  const placed = (found: Diagnostic): Diagnostic => ({
    ...found,
    ...place,
    message: `In the output for ${job.name}, on line ${found.line}: ${found.message}`,
  });
  return { imported: result.imported, diagnostics: result.diagnostics.map(placed) };
}

/**
 * Whether a command is to be timed, by its first output: it is if that holds no results. Throws a Problem if neither
 * way measures what the figures show, which is better known now than after the last round.
 */
export function isToBeTimed(execution: Execution, plan: Plan, job: Job): boolean {
  const { dataset, measure, metrics } = plan;
  const isAsked = measure.format === TIMED;
  const { imported, diagnostics } = isAsked ? { imported: null, diagnostics: [] } : readOutput(execution, plan, job);
  if (imported && feedsFigures(imported, plan)) return false;

  // Results that cannot be read must not give way to a time that would pass for them.
  const text = Buffer.from(execution.output.subarray(0, 100_000)).toString();
  const meantResults =
    ((measure.format ?? plan.rows ?? dataset.spec.rows) !== undefined && !isAsked) ||
    diagnostics.some(({ code }) => code.startsWith('import-')) ||
    (imported ? !isPlainTable(imported) : !isAsked && metrics.some((name) => name.length > 4 && text.includes(name)));
  if (meantResults && !imported) throw new Problem(...diagnostics.filter(isError));
  if (!meantResults && feedsFigures(timeOf(execution, plan), plan)) return true;

  const gives = imported
    ? `gives ${listOf(imported.header.map(quote))}`
    : 'gives no results but its own time, "time_s"';
  const message = `The figures show ${listOf(metrics.map(quote))}, but the command for ${job.name} ${gives}.`;
  const fix = `Have it print JSON, as in {"${metrics[0]}": 1.5}, or name the column that feeds it: "columns: { ${metrics[0]}: { from: … } }".`;
  throw new Problem(error('measure-missing-column', placeOf(dataset.source, 'measure', 'command'), message, fix));
}
