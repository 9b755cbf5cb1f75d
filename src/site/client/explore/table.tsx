import { type ComponentChildren, h, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { dataTable } from '../../../document/parts/table.ts';
import type { CaptionedTable, CellStyle } from '../../../wording/table.ts';
import { breakable } from '../../components/table.tsx';

interface Props extends CaptionedTable {
  addControls(within: Element): void;
}

function cellText(text: string, { isCode, isBest }: CellStyle = {}, isRanked = false): ComponentChildren {
  const words = isCode ? <code>{breakable(text)}</code> : breakable(text);
  return isRanked && isBest ? <strong>{words}</strong> : words;
}

function Frame({ caption, table, addControls }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (frame.current) addControls(frame.current);
  }, [addControls]);
  const { role, columns, rows } = dataTable(table);
  return (
    <div class="table" ref={frame}>
      <div tabindex={0}>
        <table class={role}>
          {caption && <caption>{caption}</caption>}
          <thead>
            <tr>
              {columns.map(({ title, numeric }) =>
                title ? <th class={numeric ? 'number' : undefined}>{title}</th> : <td />,
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells, isSummary }, row) => {
              const { cells: texts = [], styles, note } = table.rows[row] ?? {};
              return (
                <tr class={isSummary ? 'summary' : undefined}>
                  {cells.map((cell, at) =>
                    h(
                      cell.isHeader ? 'th' : 'td',
                      {
                        class: cell.role,
                        'data-value': cell.value,
                        title: cell.hint,
                        scope: cell.isHeader ? 'row' : undefined,
                      },
                      cellText(texts[at] ?? note ?? '', styles?.[at], table.isRanked),
                      cell.note && [' ', <span class="caveat">({cell.note})</span>],
                    ),
                  )}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </div>
  );
}

/** Values that the page's own table is not about, laid out as that is. */
export function Table(props: Props): VNode {
  // Sorting moves its rows behind Preact's back, so other values get a new table.
  const frame = <Frame key={JSON.stringify(props.table)} {...props} />;
  return props.foldedUnder ? (
    <details>
      <summary>{props.foldedUnder}</summary>
      {frame}
    </details>
  ) : (
    frame
  );
}
