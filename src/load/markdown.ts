import type { Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { gfm } from 'micromark-extension-gfm';
import { mdxjs } from 'micromark-extension-mdxjs';
import { type Diagnostic, error } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';

// One tilde means "about" here, not a strike-through.
const markdown = { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] } satisfies Options;
const mdx = {
  extensions: [...markdown.extensions, mdxjs()],
  mdastExtensions: [...markdown.mdastExtensions, mdxFromMarkdown()],
} satisfies Options;

const MOST_MISTAKES = 20;

interface Spot {
  line: number;
  offset?: number;
}

interface SyntaxMistake extends Error {
  reason?: string;
  source?: string;
  place?: Spot | { start: Spot };
}

export const parseMarkdown = (text: string): Root => fromMarkdown(text, markdown);

function adviceFor(reason: string, source: string | undefined): string {
  if (/closing tag|closing slash/.test(reason)) {
    return 'Close each tag: <Value … /> closes itself, and <Claim …>words</Claim> opens and closes in one paragraph.';
  }
  if (/import|export/.test(reason)) {
    return 'Put imports on lines of their own, with a blank line after them. Reword a sentence that starts with "import" or "export".';
  }
  if (source?.includes('expression') || /acorn|brace/.test(reason))
    return 'A { starts JavaScript in MDX. For the character itself write \\{, or put the text in backticks.';
  return 'Write props as name="value". For a < that starts no tag, write \\< or put the text in backticks.';
}

/** Parses MDX. A stray `<` is reported and passed over, so that the page's other problems show in the same pass. */
export function parseMdx(text: string, file: string, diagnostics: Diagnostic[]): Root | null {
  let rest = text;
  for (let count = 0; count < MOST_MISTAKES; count++) {
    try {
      return fromMarkdown(rest, mdx);
    } catch (thrown) {
      const { reason = (thrown as Error).message, source, place } = thrown as SyntaxMistake;
      const spot = place && 'start' in place ? place.start : place;
      // For a tag left open, the reason names where it was opened.
      const opened = /`<[^/][^`]*>` \((\d+):\d+/.exec(reason)?.[1];
      const at = { file, line: Number(opened ?? spot?.line ?? 1) };
      const bracket = rest.lastIndexOf('<', Math.max((spot?.offset ?? 0) - 1, 0));
      const typed = /^<\S*(?: \w+)?/.exec(rest.slice(bracket, bracket + 40))?.[0] ?? '<';
      const isLink = /^<(?:https?:|mailto:|[\w.+-]+@)/.test(typed);
      if (!/before name/.test(reason) && !isLink) {
        diagnostics.push(
          error('mdx-syntax', at, `${reason.replace(/ \(\d+:\d+-\d+:\d+\)/g, '')}.`, adviceFor(reason, source)),
        );
        return null;
      }
      let fix = `Write \\${typed} or &lt;${typed.slice(1)}, or put it in backticks.`;
      if (typed.startsWith('<!')) fix = 'Write a comment as {/* … */}.';
      if (isLink) fix = 'Write a link as [text](address).';
      diagnostics.push(error('mdx-syntax', at, `In MDX a < starts a tag, and ${quote(typed)} is none.`, fix));
      rest = `${rest.slice(0, bracket)}‹${rest.slice(bracket + 1)}`;
    }
  }
  return null;
}
