import { type ComponentChildren, h, type VNode } from 'preact';
import type { Content, NodeOf } from '../../document/nodes.ts';
import { Caveat } from './elements.tsx';

/** A shorter name stays on one line. */
const LONG_NAME = /\S{20}/;
const AFTER_SEPARATOR = /(?<=[^\s/_][/_]|\p{L}\.(?=\p{L})|::)(?=\S{2})/u;

const withBreaks = (text: string): ComponentChildren =>
  text.split(AFTER_SEPARATOR).map((piece, index) => (index > 0 ? [<wbr />, piece] : piece));

/** A text whose long names can wrap at their separators, so that they do not push the values out of view. */
export const breakable = (text: string): ComponentChildren => (LONG_NAME.test(text) ? withBreaks(text) : text);

interface FrameProps {
  isWritten?: boolean;
  /** The number of rows, if it folds. */
  foldedRows?: number | false | undefined;
  children?: ComponentChildren;
}

/** Lets a wide table scroll by itself, by keyboard too. Only a table that an author wrote is searched. */
export const TableFrame = ({ isWritten, foldedRows, children }: FrameProps): VNode => (
  <div class={foldedRows ? 'table long' : 'table'} data-pagefind-ignore={!isWritten || undefined}>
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

export const Table = ({ table: { columns, rows, role, caption, isFolded, allRows }, href, print }: Props): VNode => (
  <TableFrame foldedRows={isFolded && rows.length}>
    <table class={role} data-rows={allRows && href(allRows)}>
      {caption && <caption>{caption}</caption>}
      <thead>
        <tr>
          {columns.map(({ title, numeric }) =>
            title ? (
              <th class={numeric ? 'number' : undefined}>{/\S{10}/.test(title) ? withBreaks(title) : title}</th>
            ) : (
              <td />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, isSummary, cells }) => (
          <tr id={id} class={isSummary ? 'summary' : undefined}>
            {cells.map((cell) =>
              h(
                cell.isHeader ? 'th' : 'td',
                {
                  id: cell.id,
                  class: cell.role,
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
