import type { Nodes, Root } from 'mdast';
import { error, Problem } from '../base/diagnostics.ts';
import { placeOfNode } from '../model/page.ts';

const MAX_DEPTH = 100;

const tooDeep = (file: string, line: number): Problem =>
  new Problem(
    error(
      'too-large',
      { file, line },
      `This page nests quotes, lists or tags more than ${MAX_DEPTH} deep.`,
      'Flatten it, or put the text in a code block.',
    ),
  );

/** The tree that `parse` gives. Throws a Problem if it is so deep that walking it could overflow the stack. */
export function shallowTree(file: string, parse: () => Root | null): Root | null {
  let tree: Root | null;
  try {
    tree = parse();
  } catch (thrown) {
    throw thrown instanceof RangeError ? tooDeep(file, 1) : thrown;
  }
  let level: Nodes[] = tree?.children ?? [];
  for (let depth = 0; depth < MAX_DEPTH; depth++)
    level = level.flatMap((node): Nodes[] => ('children' in node ? node.children : []));
  if (level[0]) throw tooDeep(file, placeOfNode(file, level[0]).line);
  return tree;
}
