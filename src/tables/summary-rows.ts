import { deviation, max, mean, median, min, rollup, sum } from 'd3-array';
import { type Diagnostic, error, warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { isNotMeasured } from './cells.ts';
import { Repeats } from './repeats.ts';
import { type Statistic, type SummaryWord, summaryWordOf } from './summary-words.ts';
import type { Column, Table } from './table.ts';

const STATISTICS: Record<Statistic, (values: number[]) => number | undefined> = {
  sum,
  mean,
  median,
  min,
  max,
  deviation,
  geomean: (values) => Math.exp(mean(values, Math.log) ?? Number.NaN),
  count: (values) => values.length,
};

/** Each test may read every row, so a table full of totals gets only so many. */
const MAX_TESTS = 20;

interface Candidate extends SummaryWord {
  row: number;
  label: string;
  column: Column;
}

function findCandidates(table: Table, isData: (row: number, label: string) => boolean): Map<number, Candidate> {
  const found = new Map<number, Candidate>();
  for (const column of table.columns) {
    // A column without a problem holds no words.
    if (column.problems.length === 0) continue;
    for (let row = 0; row < table.rowCount; row++) {
      const label = column.label(row);
      const word = summaryWordOf(label);
      if (word && !found.has(row) && !isData(row, label)) found.set(row, { ...word, row, label, column });
    }
  }
  // A spreadsheet's sums often have no label at all.
  const row = table.rowCount - 1;
  const texts = table.columns.filter((column) => column.kind === 'text');
  const [column = table.columns[0]] = texts;
  if (
    column?.label(0) &&
    !found.has(row) &&
    !isData(row, '') &&
    [column, ...texts].every((text) => text.label(row) === '')
  ) {
    found.set(row, { statistics: ['sum', 'mean'], odds: 'unlikely', row, label: '', column });
  }
  return found;
}

/** Equal but for the rounding of what is shown. */
function agrees(shown: number, computed = Number.NaN): boolean {
  const decimals = /\.(\d+)$/.exec(String(shown))?.[1]?.length ?? 0;
  const rounding = Math.min(0.5 * 10 ** -decimals, Math.abs(computed) * 0.05);
  return Math.abs(shown - computed) <= Math.max(rounding, Math.abs(computed) * 1e-4) * 1.000001;
}

/** Whether enough of a row's numbers are the statistic that it names, taken over `rows`. */
function addsUp(table: Table, { row, statistics, odds }: Candidate, rows: number[]): boolean {
  if (rows.length < (odds === 'likely' ? 1 : 2)) return false;
  let tested = 0;
  let matched = 0;
  for (const { values } of table.columns) {
    const shown = values[row] ?? Number.NaN;
    if (Number.isNaN(shown)) continue;
    const above = rows.map((index) => values[index] ?? Number.NaN).filter((value) => !Number.isNaN(value));
    // A setting that every row shares proves nothing either way.
    if (rows.length > 1 && above.every((value) => value === shown)) continue;
    tested++;
    if (statistics.some((statistic) => agrees(shown, STATISTICS[statistic](above)))) matched++;
  }
  if (tested === 0) return odds === 'likely' && table.columns.some(({ values }) => !Number.isNaN(values[row]));
  const needed = rows.length === 1 ? tested : { likely: 1, even: tested / 2, unlikely: tested }[odds];
  return matched > 0 && matched >= needed;
}

/** Whether a row leaves out a label that all of `rows` have, as no measurement would. */
const lacksLabels = (table: Table, { row, label }: Candidate, rows: number[]): boolean =>
  label !== '' &&
  rows.length > 1 &&
  table.columns.some(
    (column) =>
      column.kind === 'text' && column.label(row) === '' && rows.every((index) => !isNotMeasured(column.label(index))),
  );

/** Tests each candidate against the rows since the last one (subtotals, joined files), and against all rows. */
function provenRows(
  table: Table,
  candidates: Map<number, Candidate>,
  isFooter: (found: Candidate) => boolean,
): Set<number> {
  const plainRows = Array.from({ length: table.rowCount }, (_, row) => row).filter((row) => !candidates.has(row));
  const proven = new Set<number>();
  let block: number[] = [];
  const testedOnBlock = new Set<string>();
  for (let row = 0; row < table.rowCount; row++) {
    const candidate = candidates.get(row);
    if (!candidate) {
      if (candidates.has(row - 1)) {
        block = [];
        testedOnBlock.clear();
      }
      block.push(row);
    } else if ((candidate.odds === 'likely' || isFooter(candidate)) && testedOnBlock.size < MAX_TESTS) {
      // Further rounds of a benchmark follow its first.
      if (testedOnBlock.has(candidate.label) && row < table.rowCount - 1) continue;
      testedOnBlock.add(candidate.label);
      const mayCoverAll = candidates.size <= MAX_TESTS || row >= table.rowCount - MAX_TESTS;
      const isProven =
        addsUp(table, candidate, block) ||
        (mayCoverAll && plainRows.length > Math.max(1, block.length) && addsUp(table, candidate, plainRows)) ||
        (isFooter(candidate) && lacksLabels(table, candidate, plainRows));
      if (isProven) proven.add(row);
    }
  }
  return proven;
}

/** Whether a candidate stands below the last measurement, and is the only row with its label. */
function footerTest(table: Table, candidates: Map<number, Candidate>): (found: Candidate) => boolean {
  const isMeasurement = (row: number): boolean =>
    !candidates.has(row) && table.columns.some(({ values }) => !Number.isNaN(values[row]));
  let last = table.rowCount - 1;
  while (last >= 0 && !isMeasurement(last)) last--;
  const uses = rollup(
    candidates.values(),
    (group) => group.length,
    ({ label }) => label,
  );
  return ({ row, label }) => last >= 0 && row > last && uses.get(label) === 1;
}

const KEEP_IT = 'If it is a measurement, name it in a figure (in `order`, say) or rename it.';

/**
 * Finds the rows that sum up others: by their label, and by arithmetic, since a benchmark may be called `sum` too.
 * `isData` overrules both.
 */
export function findSummaryRows(
  table: Table,
  isData: (row: number, label: string) => boolean,
): { rows: Set<number>; diagnostics: Diagnostic[] } {
  const candidates = findCandidates(table, isData);
  if (candidates.size === 0) return { rows: new Set(), diagnostics: [] };
  const isFooter = footerTest(table, candidates);
  const rows = provenRows(table, candidates, isFooter);
  const provenLabels = new Set([...rows].map((row) => candidates.get(row)?.label));
  // Percentiles do not add up, so a total among them is measured like any other row.
  const hasPercentiles = table.columns.some(({ name }) => /(?:^|[\s_])p\d\d/i.test(name));

  const repeats = new Repeats();
  for (const candidate of [...candidates.values()].sort((a, b) => a.row - b.row)) {
    const { row, label, odds, statistics, column } = candidate;
    const place = { file: table.file, line: table.lineOf(row) };
    const subject = label ? `The row ${quote(label)} (column ${quote(column.name)})` : 'The last row has no label, and';
    const doubt = `${subject} is named like a summary, but does not match the other rows.`;
    const deleteIt = `If it is a summary, delete it. ${KEEP_IT}`;
    const isSuspect = odds !== 'unlikely' && (isFooter(candidate) || provenLabels.has(label));
    const isTotal = odds === 'likely' && statistics[0] === 'sum' && !hasPercentiles && candidates.size < table.rowCount;
    if (rows.has(row)) {
      const fix = `Delete the row: perfhub computes its own summaries. ${KEEP_IT}`;
      repeats.add('left out', () =>
        warning('summary-row', place, `${subject} sums up other rows. It is left out.`, fix),
      );
    } else if (isSuspect && odds === 'likely' && !hasPercentiles) {
      repeats.add('unclear', () => error('summary-row-unclear', place, doubt, deleteIt));
    } else if (isSuspect || isTotal) {
      repeats.add('kept', () => warning('summary-row-kept', place, `${doubt} It is read as a measurement.`, deleteIt));
    }
  }
  return { rows, diagnostics: repeats.list() };
}
