import type { VNode } from 'preact';
import type { OutlineEntry } from '../../document/outline.ts';
import { usePage } from '../context.ts';
import { print } from './printer.tsx';

function Entries({ entries }: { entries: OutlineEntry[] }): VNode {
  const context = usePage();
  return (
    <ul>
      {entries.map(({ id, title, isNested }) => (
        <li class={isNested ? 'nested' : undefined}>
          <a href={`#${id}`}>{print(title, context)}</a>
        </li>
      ))}
    </ul>
  );
}

/** Open beside a wide page, and folded above a narrow one. Only one of the two shows. */
export const Contents = ({ entries }: { entries: OutlineEntry[] }): VNode => (
  <nav class="contents" aria-label="On this page">
    <details>
      <summary>On this page</summary>
      <Entries entries={entries} />
    </details>
    <div>
      <p>On this page</p>
      <Entries entries={entries} />
    </div>
  </nav>
);
