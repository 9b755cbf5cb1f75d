import type { RootContent } from 'mdast';
import type { Study, Use } from './page.ts';

/** What stands between two markers of a Markdown file. */
export interface Span {
  /** The line of its opening marker. */
  line: number;
  /** Where it starts and ends in the file's text, without the markers. */
  start: number;
  end: number;
  /** `lines`: each marker has its line to itself. `html`: it stands in a line that Markdown takes as raw HTML. */
  setting: 'lines' | 'text' | 'html';
  /** What starts each line of the list item or the quote around it. */
  indent: string;
  /** Where the outermost paragraph, list, quote or table around it starts. */
  passage: number;
}

export interface Region extends Span {
  /** What its marker holds, as nodes of the page's tree. */
  nodes: RootContent[];
  /** Where the marker only opens a component: that component, and the author's words as they were typed. */
  opened: { use: Use; words: string; isBox: boolean } | null;
}

/** A Markdown file that `perfhub sync` keeps current. It is a study of its own figures, made of its regions alone. */
export interface SyncedFile extends Study {
  regions: Region[];
}

// Inside a region that holds the author's words, these set apart what perfhub adds.

/** Around a claim's caveats. */
export const NOTE = { opening: '<small data-perfhub>', closing: '</small>' };
/** In a box, after its head. */
export const WORDS_FOLLOW = '<!-- Your words follow. -->';
