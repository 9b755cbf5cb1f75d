import type { ImpliedParameter } from '../analysis/data/dataset-view.ts';
import { listedInWhere } from '../analysis/figures/where.ts';
import { namingColumns, type Roles } from '../analysis/kind.ts';
import { unique } from '../base/collections.ts';
import { readColumnName } from '../base/column-name.ts';
import { columnKey } from '../base/text.ts';
import type { FigureSpec } from '../model/page.ts';
import { kindOf } from './registry.ts';

// What figures say of their dataset before any row is read.

export const rolesOf = (spec: FigureSpec): Roles => kindOf(spec).roles(spec);

/** The columns by which figures tell their points apart. One that is named like a measure, and may be one, is left out. */
export const parametersImpliedBy = (figures: readonly FigureSpec[]): ImpliedParameter[] =>
  figures.flatMap((figure) => {
    const roles = rolesOf(figure);
    return namingColumns(roles, figure)
      .filter((column) => !roles.maybeMeasured?.includes(column) || !readColumnName(column).better)
      .map((column) => ({ column, figure }));
  });

/** The labels that figures name. A row called "total" is no spreadsheet's footer if a figure asks for it. */
export const labelsNamedIn = (figures: readonly FigureSpec[]): string[] =>
  unique(
    figures
      .flatMap((figure) => [
        rolesOf(figure).labels,
        figure.baseline,
        figure.order,
        figure.scenarios,
        figure.highlight,
        ...listedInWhere(figure).map(({ names }) => names),
      ])
      .flatMap((labels) => labels ?? [])
      .map(columnKey),
  );
