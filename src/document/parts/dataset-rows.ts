import type { Dataset, Run } from '../../model/dataset.ts';

const MAX_ROWS = 500;
const MAX_CELLS = 10_000;

/** How many rows of the published run a dataset's page shows. */
export const shownRows = ({ published: { table } }: Dataset): number =>
  Math.min(table.rowCount, MAX_ROWS, Math.ceil(MAX_CELLS / table.columns.length));

/** The id of the row that starts on this line of the published run's file. */
export const lineAnchor = (line: number): string => `line-${line}`;

export const isLineShown = (dataset: Dataset, run: Run, line: number): boolean =>
  run === dataset.published && line <= run.table.lineOf(shownRows(dataset) - 1);
