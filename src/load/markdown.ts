import type { Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { mdxjs } from 'micromark-extension-mdxjs';
import { type Diagnostic, error } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { gfmFor } from './gfm.ts';

const mdxSyntax = mdxjs();
const mdxToTree = mdxFromMarkdown();

function mdxFor(text: string): Options {
  const { extensions, mdastExtensions } = gfmFor(text);
  return { extensions: [...extensions, mdxSyntax], mdastExtensions: [...mdastExtensions, mdxToTree] };
}

const MAX_MISTAKES = 20;

interface SourcePoint {
  line: number;
  offset?: number;
}

interface SyntaxMistake extends Error {
  reason?: string;
  source?: string;
  place?: SourcePoint | { start: SourcePoint };
}

export const parseMarkdown = (text: string): Root => fromMarkdown(text, gfmFor(text));

/** The parser's reason, in plainer words where it is about a tag without its partner. */
function plainReason(reason: string): string {
  if (reason.includes('with acorn') && !/import|export/.test(reason))
    return 'What stands in these braces is not JavaScript.';
  const open = /^Expected (?:a closing tag for `<|the closing tag `<\/)([^>`]*)>`/.exec(reason)?.[1];
  return open === undefined
    ? `${reason.replace(/ \(\d+:\d+(?:-\d+:\d+)?\)/g, '')}.`
    : `<${open}> is not closed in the paragraph or block that it opens in.`;
}

function adviceFor(reason: string, source: string | undefined): string {
  const empty = /closing tag (?:for )?`<\/?(br|hr|img|input|wbr)>`/.exec(reason)?.[1];
  if (empty) return `In MDX every tag is closed: end this one with />, as in <${empty} />.`;
  if (/closing tag|closing slash/.test(reason)) {
    return 'Close each tag: <Value … /> closes itself, and <Claim …>words</Claim> opens and closes in one paragraph. A tag alone on its line starts a block, so keep a word beside it or put its partner alone too.';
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
  for (let count = 0; count < MAX_MISTAKES; count++) {
    try {
      return fromMarkdown(rest, mdxFor(rest));
    } catch (thrown) {
      if (thrown instanceof RangeError) throw thrown;
      const { reason = (thrown as Error).message, source, place } = thrown as SyntaxMistake;
      const spot = place && 'start' in place ? place.start : place;
      // For a tag left open, the reason names where it was opened.
      const opened = /`<[^/][^`]*>` \((\d+):\d+/.exec(reason)?.[1];
      const at = { file, line: Number(opened ?? spot?.line ?? 1) };
      const bracket = rest.lastIndexOf('<', Math.max((spot?.offset ?? 0) - 1, 0));
      const typed = /^<\S*(?: \w+)?/.exec(rest.slice(bracket, bracket + 40))?.[0] ?? '<';
      const isLink = /^<(?:https?:|mailto:|[\w.+-]+@)/.test(typed);
      if (!/before name/.test(reason) && !isLink) {
        diagnostics.push(error('mdx-syntax', at, plainReason(reason), adviceFor(reason, source)));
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
