import type { Nodes } from 'mdast';
import { isElement, isHtmlTag } from '../model/page.ts';

export interface Address {
  /** As typed. */
  url: string;
  /** The line of its tree. */
  line: number;
}

/** The addresses and the ids that a tree holds, in Markdown and in HTML. */
export function addressesIn(tree: Nodes): { addresses: Address[]; ids: string[] } {
  const addresses: Address[] = [];
  const ids: string[] = [];
  const visit = (node: Nodes): void => {
    const line = node.position?.start.line ?? 1;
    const note = (attribute: string, value: unknown): void => {
      if (typeof value !== 'string') return;
      if (attribute === 'href' || attribute === 'src') addresses.push({ url: value, line });
      if (attribute === 'id' || attribute === 'name') ids.push(value);
    };
    if (node.type === 'link' || node.type === 'image' || node.type === 'definition') note('href', node.url);
    if (isElement(node) && isHtmlTag(node)) {
      for (const attribute of node.attributes) if ('name' in attribute) note(attribute.name, attribute.value);
    }
    if (node.type === 'html') {
      const html = node.value.replace(/<!--[\s\S]*?-->/g, '');
      for (const [, attribute = '', double, single] of html.matchAll(/\s(href|src|id|name)=(?:"([^"]*)"|'([^']*)')/g)) {
        note(attribute, (double ?? single)?.replaceAll('&amp;', '&'));
      }
    }
    if ('children' in node) for (const child of node.children) visit(child);
  };
  visit(tree);
  return { addresses, ids };
}
