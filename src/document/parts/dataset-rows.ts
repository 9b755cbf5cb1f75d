import type { Claim } from '../../analysis/evaluation.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import { type ClaimRows, claimRows } from '../../wording/claim.ts';

const MAX_ROWS = 500;
const MAX_CELLS = 10_000;

/** How many rows of the published run a dataset's page shows. */
export const shownRows = ({ published: { table } }: Dataset): number =>
  Math.min(table.rowCount, MAX_ROWS, Math.ceil(MAX_CELLS / table.columns.length));

/** The id of the row that starts on this line of the published run's file. */
export const lineAnchor = (line: number): string => `line-${line}`;

/** The id of one cell of that row. Only the cells that claims link to have one. */
export const cellAnchor = (line: number, column: number): string => `${lineAnchor(line)}-column-${column + 1}`;

export const isCut = (dataset: Dataset): boolean => shownRows(dataset) < dataset.published.table.rowCount;

const isLineShown = (dataset: Dataset, run: Run, line: number): boolean =>
  run === dataset.published && line <= run.table.lineOf(shownRows(dataset) - 1);

/** A stretch of lines that a claim rests on. `anchor` is the first value used there, if the dataset's page shows it. */
export interface Stretch {
  first: number;
  last: number;
  anchor: string | null;
}

export function stretchesOf(dataset: Dataset, { run, lines, columns }: ClaimRows): Stretch[] {
  const stretches: Stretch[] = [];
  for (const line of lines) {
    const stretch = stretches.at(-1);
    if (stretch?.last === line - 1) {
      stretch.last = line;
      continue;
    }
    const column = columns.get(line) ?? -1;
    const anchor = column < 0 ? lineAnchor(line) : cellAnchor(line, column);
    stretches.push({ first: line, last: line, anchor: isLineShown(dataset, run, line) ? anchor : null });
  }
  return stretches;
}

/** The places on a dataset's page that these claims link to. */
export const linkedCells = (dataset: Dataset, claims: Claim[]): Set<string> =>
  new Set(
    claims
      .flatMap((claim) => claimRows(claim).flatMap((rows) => stretchesOf(dataset, rows)))
      .flatMap(({ anchor }) => anchor ?? []),
  );
