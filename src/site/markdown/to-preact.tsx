import type { Element } from 'hast';
import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type ComponentChildren, createContext, Fragment, h, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { jsx, jsxs } from 'preact/jsx-runtime';
import type { Content } from '../../document/nodes.ts';
import { CodeBlock } from '../components/code-block.tsx';
import { Heading, Html } from '../components/elements.tsx';
import { TableFrame } from '../components/table.tsx';
import { INSERT_TAG, type Prose } from './to-hast.ts';

/** True inside a link, where a component must not add one of its own. */
export const InsideLink = createContext(false);

type Print = (content: Content, slot: ComponentChildren) => ComponentChildren;
type TagProps = { node: Element; children?: ComponentChildren; id?: string };

const Source = createContext<{ prose: Prose; print: Print | undefined } | null>(null);

function Inserted({ node, children }: TagProps): ComponentChildren {
  const source = useContext(Source);
  const insert = source?.prose.inserts[Number(node.properties.index)];
  if (insert?.kind === 'gap') return [<Html html={insert.opening} />, children, <Html html={insert.closing} />];
  if (insert?.kind === 'built-in') return source?.print?.(insert.content, children);
  if (!insert) return null;
  const title = /\btitle=(["'])(.*?)\1/.exec(insert.code.meta ?? '')?.[2];
  return <CodeBlock text={insert.code.value} tokens={insert.tokens} title={title} />;
}

function Anchored({ node, children, ...attributes }: TagProps): VNode {
  // Only a heading from Markdown has an id and nothing else.
  return attributes.id && Object.keys(attributes).length === 1 ? (
    <Heading level={Number(node.tagName[1])} id={attributes.id}>
      {children}
    </Heading>
  ) : (
    h(node.tagName, attributes, children)
  );
}

/** The content of `<style>` and `<script>` is not HTML, so it must not be escaped. */
function Unescaped({ node, children: _, ...attributes }: TagProps): VNode {
  const text = node.children.map((child) => (child.type === 'text' ? child.value : '')).join('');
  return h(node.tagName, attributes, <Html html={text} />);
}

const components: Record<string, (props: TagProps) => ComponentChildren> = {
  [INSERT_TAG]: Inserted,
  h2: Anchored,
  h3: Anchored,
  h4: Anchored,
  style: Unescaped,
  script: Unescaped,
  a: ({ node: _, children, ...attributes }) =>
    h('a', attributes, <InsideLink.Provider value={true}>{children}</InsideLink.Provider>),
  table: ({ node: _, children, ...attributes }) => (
    <TableFrame isWritten>{h('table', attributes, children)}</TableFrame>
  ),
  // A task's box has no label of its own, and cannot be changed.
  input: ({ node, children: _, ...attributes }) => {
    const isTask = node.properties.type === 'checkbox' && node.properties.disabled;
    return h('input', { ...(isTask && { 'aria-label': node.properties.checked ? 'Done' : 'To do' }), ...attributes });
  },
};

/** Renders an HTML tree. `print` is handed in, since built-in components render Markdown in their turn. */
export function Markdown({ prose, print }: { prose: Prose; print?: Print }): VNode {
  const content = toJsxRuntime(prose.tree, {
    Fragment,
    jsx,
    jsxs,
    components: components as Components,
    elementAttributeNameCase: 'html',
    stylePropertyNameCase: 'css',
    ignoreInvalidStyle: true,
    passKeys: false,
    passNode: true,
  });
  return <Source.Provider value={{ prose, print }}>{content}</Source.Provider>;
}
