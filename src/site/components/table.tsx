import { type ComponentChildren, h, type VNode } from 'preact';
import type { Content, NodeOf } from '../../document/nodes.ts';
import { breakable, withBreaks } from './breakable.tsx';
import { Caveat } from './elements.tsx';

interface FrameProps {
  isWritten?: boolean;
  /** The number of rows, if it folds. */
  foldedRows?: number | false | undefined;
  remark?: string | undefined;
  children?: ComponentChildren;
}

/** Lets a wide table scroll by itself, by keyboard too. Only a table that an author wrote is searched. */
export const TableFrame = ({ isWritten, foldedRows, remark, children }: FrameProps): VNode => (
  <div class={foldedRows ? 'table long' : 'table'} data-pagefind-ignore={!isWritten || undefined}>
    {remark && <p class="credit">{breakable(remark)}</p>}
    <div tabindex={0}>{children}</div>
    {foldedRows && (
      <details>
        <summary>All {foldedRows} rows</summary>
      </details>
    )}
  </div>
);

interface Props {
  table: NodeOf<'table'>;
  href(route: string): string;
  print(content: Content): ComponentChildren;
}

export function Table({ table, href, print }: Props): VNode {
  const { columns, rows, role, caption, isFolded, allRows, nameColumn, remark } = table;
  // The first cell of a row is taken for its name, unless another is marked.
  const classAt = (index: number, own: string | false | undefined): string | undefined =>
    [own, index > 0 && index === nameColumn && 'name'].filter(Boolean).join(' ') || undefined;
  return (
    <TableFrame foldedRows={isFolded && rows.length} remark={remark}>
      <table class={role} data-rows={allRows && href(allRows)}>
        {caption && <caption>{caption}</caption>}
        <thead>
          <tr>
            {columns.map(({ title, numeric }, index) =>
              title ? (
                <th class={classAt(index, numeric && 'number')}>{/\S{10}/.test(title) ? withBreaks(title) : title}</th>
              ) : (
                <td />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, isSummary, cells }) => (
            <tr id={id} class={isSummary ? 'summary' : undefined}>
              {cells.map((cell, index) =>
                h(
                  cell.isHeader ? 'th' : 'td',
                  {
                    id: cell.id,
                    class: classAt(index, cell.role),
                    'data-value': cell.value,
                    title: cell.hint,
                    scope: cell.isHeader ? 'row' : undefined,
                  },
                  print(cell.content),
                  cell.note && <Caveat text={cell.note} />,
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </TableFrame>
  );
}
