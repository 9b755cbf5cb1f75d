import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { CaptionedTable } from '../../../wording/table.ts';

interface Props extends CaptionedTable {
  addCopyButtons(within: Element): void;
}

/** The values of a metric that the page's own table is not about. */
export function Table({ caption, table: { columns, rows }, addCopyButtons }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (frame.current) addCopyButtons(frame.current);
  }, [addCopyButtons]);
  const classes = columns.map(({ numeric }) => (numeric ? 'number' : undefined));
  const hasNotes = rows.some(({ note }) => note);
  return (
    <div class="table" ref={frame}>
      <div tabindex={0}>
        <table class="data">
          {caption && <caption>{caption}</caption>}
          <thead>
            <tr>
              {columns.map(({ title }, index) => (title ? <th class={classes[index]}>{title}</th> : <td />))}
              {hasNotes && <th>Note</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells, note }) => (
              <tr>
                {cells.map((cell, index) => (
                  <td class={classes[index]}>{cell}</td>
                ))}
                {hasNotes && <td class="caveat">{note}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
