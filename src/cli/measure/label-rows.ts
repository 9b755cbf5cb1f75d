import { findNamed } from '../../analysis/data/labels.ts';
import { unique } from '../../base/collections.ts';
import { error, Problem } from '../../base/diagnostics.ts';
import { listOf, quote } from '../../base/text.ts';
import { type Imported, indexOfColumn } from '../../importers/imported.ts';
import { setColumn } from '../../importers/set-columns.ts';
import { placeOf } from '../../model/source.ts';
import type { Job, Plan } from './plan.ts';
import { keyOf, scenarioName } from './scenarios.ts';

const isAmong = (names: readonly string[], name: string): boolean => findNamed(names, (one) => one, name) !== undefined;

function namesIn({ header, rows }: Imported, column: string): string[] {
  const at = indexOfColumn(header, column);
  return unique(rows.map((row) => String(row[at] ?? ''))).filter(Boolean);
}

/** Where the output names several scenarios, and the job's are among them, the rest are another job's or study's. */
function ownRows(imported: Imported, job: Job, columns: string[]): Imported {
  let { rows } = imported;
  for (const column of columns) {
    const wanted = unique(job.scenarios.map((scenario) => scenario.get(column) ?? ''));
    const at = indexOfColumn(imported.header, column);
    if (wanted.includes('') || namesIn(imported, column).length < 2) continue;
    const own = rows.filter((row) => isAmong(wanted, String(row[at] ?? '')));
    if (own.length > 0) rows = own;
  }
  return { ...imported, rows };
}

/** One measurement must not be saved under two names, as if they had been set against each other. */
function requireToldApart(imported: Imported, plan: Plan, { scenarios, shared }: Job): void {
  const differing = plan.columns.filter((column) => !shared.has(column) && scenarios.some((one) => one.has(column)));
  const isTold = (column: string): boolean =>
    scenarios.some((one) => isAmong(namesIn(imported, column), one.get(column) ?? ''));
  if (scenarios.length < 2 || differing.some(isTold)) return;
  const names = scenarios.slice(0, 2).map((scenario) => quote(scenarioName(scenario, keyOf(plan.dataset))));
  const message = `${listOf(names)} have the same command, and its output does not tell them apart.`;
  const fix = `Pass ${differing.map((column) => `"{${column}}"`).join(' or ')} to the command, or have it print that column.`;
  throw new Problem(error('measure-same-command', placeOf(plan.dataset.source, 'measure', 'command'), message, fix));
}

/** A job's results, with its scenario's key and parameters in each row. */
export function labelRows(results: Imported, plan: Plan, job: Job): Imported {
  const key = keyOf(plan.dataset);
  const place = placeOf(plan.dataset.source, 'measure', 'command');
  requireToldApart(results, plan, job);
  let imported = ownRows(results, job, plan.columns);
  for (const [column, value] of job.shared) {
    const reported = namesIn(imported, column);
    // What the command was not given, it knows best.
    if (column !== key && reported.length > 0 && !plan.placeholders.includes(column)) continue;
    const isNumber = (text: string): boolean => text !== '' && Number.isFinite(Number(text));
    const isContradicted =
      reported.length > 1 || (isNumber(value) && reported.every(isNumber) && !isAmong(reported, value));
    if (column !== key && reported.length > 0 && isContradicted) {
      const message = `The command was given ${quote(value)} as ${quote(column)}, but reports ${listOf(reported.map(quote), 4)}.`;
      const fix = 'Check that it uses the argument. If it means something else by that name, rename the parameter.';
      throw new Problem(error('measure-other-value', place, message, fix));
    }
    imported = setColumn(imported, [column, value], place.file, []);
  }
  const parameters = plan.columns.flatMap((column) =>
    column === key ? [] : (imported.header[indexOfColumn(imported.header, column)] ?? []),
  );
  return { ...imported, parameters: unique([...parameters, ...imported.parameters]) };
}
