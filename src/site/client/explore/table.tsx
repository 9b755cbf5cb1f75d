import { type ComponentChildren, h, type VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Content, nodesOf } from '../../../document/nodes.ts';
import { dataTable } from '../../../document/parts/table.ts';
import type { CaptionedTable } from '../../../wording/table.ts';
import { breakable } from '../../components/breakable.tsx';
import { Table as PageTable } from '../../components/table.tsx';
import longTables from '../../styles/parts/long-tables.css' with { type: 'text' };
import { addStyles } from '../add-styles.ts';

// The page has them only if one of its own tables is long.
if (!document.querySelector('link[href*="/long-tables-"]')) addStyles(longTables);

interface Props extends CaptionedTable {
  addControls(within: Element): void;
}

/** A cell's words, without the rest of the site's printer. */
const printCell = (content: Content): ComponentChildren =>
  nodesOf(content).map((node) => {
    if (typeof node === 'string') return breakable(node);
    if (node.type === 'phrase') return h(node.tag, { class: node.role }, printCell(node.children));
    return (node.type === 'link' || (node.type === 'only' && node.media.includes('site'))) && printCell(node.children);
  });

function Frame({ caption, table, addControls }: Props): VNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (frame.current) addControls(frame.current);
  }, [addControls]);
  return (
    <div ref={frame}>
      <PageTable table={dataTable(table, { caption })} href={String} print={printCell} />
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
