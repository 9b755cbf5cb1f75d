import type { VNode } from 'preact';
import type { Token } from '../markdown/highlight.ts';

interface Props {
  text: string;
  tokens?: Token[] | null;
  title?: string | undefined;
}

/** The page's script adds the copy button. */
export const CodeBlock = ({ text, tokens, title }: Props): VNode => (
  <div class="code">
    {title && <div class="code-title">{title}</div>}
    <pre tabindex={0} class={tokens ? 'shiki' : undefined}>
      <code>
        {tokens?.map((token) =>
          token.colour ? <span style={`color:${token.colour}`}>{token.text}</span> : token.text,
        ) ?? text}
      </code>
    </pre>
  </div>
);
