import type { Heading, Nodes, Root } from 'mdast';
import type { MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx';
import type { Place } from '../base/diagnostics.ts';
import { figureAnchor, SECTIONS } from './routes.ts';
import type { SharedFigureKeys } from './schemas/figure.ts';
import type { StudyKeys } from './schemas/front-matter.ts';
import type { ClaimProps } from './schemas/props.ts';
import type { Source } from './source.ts';

export type Element = MdxJsxFlowElement | MdxJsxTextElement;

/** One use of a built-in component, with valid props. Plain data, so it can travel to a browser. */
export interface Use<Props = Record<string, unknown>, Name extends string = string> {
  component: Name;
  props: Props;
  place: Place;
  /** What it holds: its words, and the components among them. */
  prose: (string | Use)[];
  /** Its id on its page; claims and decisions have one. */
  anchor: string | null;
}

export type ClaimUse = Use<ClaimProps>;

/** A short text outside a page's body, such as a title or a note. It may hold components that give a number. */
export interface Caption {
  /** As typed. */
  text: string;
  /** As readers see it, once the hub is evaluated. */
  shown: string;
  place: Place;
  /** Its words, and its tags with the text that each stands for. */
  parts: (string | { tag: string; use: Use | undefined; text: string })[];
  /** The figure whose title it is. */
  figure?: string;
  /** Whether it states what was varied or held fixed. */
  isSetting?: boolean;
}

export interface PageHeading {
  node: Heading;
  anchor: string;
}

interface PageBase {
  /** Its path under its folder, without the extension. */
  id: string;
  file: string;
  /** From the hub's root, as in `studies/a/`. The front page's is empty. */
  route: string;
  title: string;
  description: string | null;
  order: number | null;
  frontMatter: Source;
  /** The file's text. The tree's positions point into it. */
  text: string;
  /** Comments are gone from it, and a literal expression such as `{'<'}` has become text. */
  tree: Root;
  /** Its built-in components, in reading order. Any other capitalised element is the page's own. */
  uses: Map<Element, Use>;
  captions: Caption[];
  headings: PageHeading[];
  /** Whether it has imports or expressions of its own, so that it must be compiled. */
  hasCode: boolean;
  /** False where its body could not be parsed. */
  isWhole: boolean;
}

/** A figure's keys. Those that only its kind knows are there too, and only that kind reads them. */
export interface FigureSpec extends SharedFigureKeys {
  id: string;
  /** Its name in the registry of kinds, where it is not the default. */
  kind?: string | undefined;
  /** Names its files and its anchor. */
  slug: string;
  data: string;
  /** Finds each key, be it the figure's own or a default. */
  source: Source;
}

export interface Study extends PageBase, Pick<StudyKeys, 'fixed' | 'notes' | 'guides'> {
  kind: 'study';
  question: string | null;
  topic: string | null;
  varied: string[] | null;
  figures: FigureSpec[];
  /** Figures that could not be read. Their problems are reported, so references to them stay quiet. */
  unreadFigures: string[] | 'all';
}

export interface Guide extends PageBase {
  kind: 'guide';
  goal: string | null;
}

export interface ScenarioProse extends PageBase {
  kind: 'scenario';
  dataset: string;
  scenario: string;
}

export interface FreePage extends PageBase {
  kind: 'free';
}

export type Page = Study | Guide | ScenarioProse | FreePage;

export const isElement = (node: Nodes): node is Element =>
  node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement';

/** A node and all that it holds, in reading order. */
export function descendants(node: Nodes, found: Nodes[] = []): Nodes[] {
  found.push(node);
  if ('children' in node) for (const child of node.children) descendants(child, found);
  return found;
}

/** Whether it is plain HTML: MDX takes a capital or a dot for a component. */
export const isHtmlTag = (element: Element): boolean => /^[a-z][^.]*$/.test(element.name ?? '');

/** One of a page's captions, as readers see it. */
export const shownText = ({ captions }: Page, text: string, figure?: string): string =>
  captions.find((caption) => caption.text === text && caption.figure === figure)?.shown ?? text;

/** A study without a body gets a takeaway generated from its data. */
export const hasBody = (page: Page): boolean => page.tree.children.length > 0;

export const placeOfNode = (file: string, node: Nodes): Place => ({ file, line: node.position?.start.line ?? 1 });

/** The ids of the sections that a page gains. */
export function generatedAnchors(page: Page): string[] {
  if (page.kind === 'guide') return Object.values(SECTIONS.guide);
  if (page.kind !== 'study') return [];
  const takeaway = hasBody(page) ? [] : [SECTIONS.takeaway];
  return [...Object.values(SECTIONS.study), ...takeaway, ...page.figures.map(figureAnchor)];
}
