import type { Nodes } from 'mdast';
import type { VNode } from 'preact';
import type { PageContext } from '../context.ts';
import type { ContentsEntry, Section } from '../view.ts';
import { evidenceSections } from './evidence.tsx';
import { Words } from './quote.tsx';

export const sectionEntries = (sections: Section[] = []): ContentsEntry[] =>
  sections.flatMap(({ id, title, entries = [] }) => [{ id, title }, ...entries]);

/** The headings of a page's body, with those that `<Evidence />` brings. */
export function bodyEntries({ page, evaluation }: PageContext): ContentsEntry[] {
  if (!page) return [];
  const offsetOf = (node: Nodes): number => node.position?.start.offset ?? 0;
  const parts = page.headings
    .filter(({ node }) => node.depth === 2 || node.depth === 3)
    .map(({ node, anchor }) => ({
      offset: offsetOf(node),
      entries: [
        { id: anchor, title: <Words page={page} node={node} />, isNested: node.depth === 3 },
      ] as ContentsEntry[],
    }));
  const result = page.kind === 'study' ? evaluation.studies.get(page.id) : undefined;
  for (const [node, use] of page.uses)
    if (result && use.component === 'Evidence')
      parts.push({ offset: offsetOf(node), entries: sectionEntries(evidenceSections(result)) });
  return parts.sort((a, b) => a.offset - b.offset).flatMap(({ entries }) => entries);
}

const Entries = ({ entries }: { entries: ContentsEntry[] }): VNode => (
  <ul>
    {entries.map(({ id, title, isNested }) => (
      <li class={isNested ? 'nested' : undefined}>
        <a href={`#${id}`}>{title}</a>
      </li>
    ))}
  </ul>
);

/** Open beside a wide page, and folded above a narrow one. Only one of the two shows. */
export const Contents = ({ entries }: { entries: ContentsEntry[] }): VNode => (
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
