import Slugger from 'github-slugger';
import type { Root } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import { type Diagnostic, error } from '../base/diagnostics.ts';
import { slugsOf } from '../base/slug.ts';
import { quote } from '../base/text.ts';
import { componentOf } from '../document/components/registry.ts';
import { descendants, type PageHeading, type Use } from '../model/page.ts';

/** Gives each claim, decision and heading an id of its own. `reserved` are those of the sections that the page gains. */
export function assignAnchors(
  tree: Root,
  uses: Iterable<Use>,
  reserved: string[],
  diagnostics: Diagnostic[],
): PageHeading[] {
  const slugger = new Slugger();
  for (const anchor of reserved) slugger.slug(anchor, true);

  const anchored: Use<{ id?: string }>[] = [...uses].filter((use) => componentOf(use).hasAnchor);
  const slug = slugsOf(anchored.flatMap((use) => use.props.id ?? []));
  const lines = new Map<string, number>();
  for (const use of anchored) {
    const { id } = use.props;
    if (id === undefined) continue;
    if (lines.has(id)) {
      const message = `The id ${quote(id)} is already used on line ${lines.get(id)}.`;
      diagnostics.push(
        error('duplicate-name', use.place, message, 'Give each claim and decision of a page its own id.'),
      );
    }
    lines.set(id, use.place.line);
    use.anchor = slugger.slug(slug(id), true);
  }
  const counts = new Map<string, number>();
  for (const use of anchored) {
    const number = (counts.get(use.component) ?? 0) + 1;
    counts.set(use.component, number);
    use.anchor ??= slugger.slug(`${use.component}-${number}`);
  }

  const headings: PageHeading[] = [];
  for (const node of descendants(tree)) {
    if (node.type !== 'heading') continue;
    const words = plainText(node).trim();
    headings.push({ node, anchor: slugger.slug(/[\p{L}\p{N}]/u.test(words) ? words : 'section') });
  }
  return headings;
}
