import type { ComponentChildren, VNode } from 'preact';
import type { Dataset } from '../../model/dataset.ts';
import type { TextRow, TextTable } from '../../wording/table.ts';
import { usePage } from '../context.ts';
import { Caveat, TableFrame } from './elements.tsx';

interface Props {
  table: TextTable;
  caption?: string | null;
  /** Links each row to its scenario's page. */
  dataset?: Dataset;
  isSortable?: boolean;
}

export function DataTable({ table: { columns, rows }, caption, dataset, isSortable }: Props): VNode {
  const { href, scenarios } = usePage();
  const classes = columns.map(({ numeric }) => (numeric ? 'number' : undefined));

  function firstCell({ cells: [text], scenario: id, note }: TextRow): ComponentChildren {
    const scenario = dataset && id && text ? scenarios.get(dataset)?.get(id) : undefined;
    return (
      <>
        {scenario ? <a href={href(scenario.route)}>{text}</a> : text}
        <Caveat text={note} />
      </>
    );
  }

  return (
    <TableFrame>
      <table class="data" data-sortable={isSortable}>
        {caption && <caption>{caption}</caption>}
        <thead>
          <tr>{columns.map(({ title }, index) => (title ? <th class={classes[index]}>{title}</th> : <td />))}</tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr class={row.isSummary ? 'summary' : undefined}>
              {row.cells.map((cell, index) => (
                <td class={classes[index]}>{index === 0 ? firstCell(row) : cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </TableFrame>
  );
}

/** A table whose cells hold links or marks. */
export const RichTable = ({ columns, rows }: { columns: string[]; rows: ComponentChildren[][] }): VNode => (
  <TableFrame>
    <table>
      <thead>
        <tr>
          {columns.map((title) => (
            <th>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells) => (
          <tr>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  </TableFrame>
);
