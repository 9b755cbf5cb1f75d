import type { Root } from 'mdast';
import type { Study } from '../model/page.ts';

/** A file that is no page of the hub, as a study with nothing in it yet, so that it can be evaluated like one. */
export const outsideStudy = (file: string, tree: Root): Study => ({
  kind: 'study',
  id: file,
  file,
  route: '',
  title: file,
  description: null,
  order: null,
  question: null,
  topic: null,
  varied: null,
  fixed: [],
  notes: [],
  guides: [],
  frontMatter: { file, line: 1, lines: new Map() },
  text: '',
  tree,
  isWhole: true,
  captions: [],
  uses: new Map(),
  hasCode: false,
  headings: [],
  figures: [],
  unreadFigures: [],
});
