import type { Options } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmFootnote } from 'micromark-extension-gfm-footnote';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';

// An entity or an escape could spell part of an address.
const MAY_HAVE_ADDRESS = /https?\\?:|www|@|&#?\w+;/i;
// A table's second line has a bar, or a colon beside its dashes.
const MAY_HAVE_TABLE = /\||:-|-:/;

const addresses = gfmAutolinkLiteral();
const tables = gfmTable();
// One tilde means "about" here, not a strike-through.
const always = [gfmFootnote(), gfmStrikethrough({ singleTilde: false }), gfmTaskListItem()];
const toTree = gfmFromMarkdown();
// The one transform looks for addresses.
const toTreeWithoutAddresses = toTree.filter(({ transforms }) => !transforms);

/**
 * GitHub's extensions to Markdown, as far as `text` can need them. The parser tries every word as an address and every
 * line as a table, which doubles its time, so a text that can hold neither goes without.
 */
export function gfmFor(text: string) {
  const hasAddress = MAY_HAVE_ADDRESS.test(text);
  return {
    extensions: [...(hasAddress ? [addresses] : []), ...always, ...(MAY_HAVE_TABLE.test(text) ? [tables] : [])],
    mdastExtensions: hasAddress ? toTree : toTreeWithoutAddresses,
  } satisfies Options;
}
