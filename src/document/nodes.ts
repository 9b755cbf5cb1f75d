import type { Nodes as MarkdownNode, Root } from 'mdast';
import type { Verdict } from '../analysis/evaluation.ts';
import type { Chart } from '../charts/chart.ts';
import type { Snippet } from '../model/hub.ts';
import type { Page } from '../model/page.ts';

// A `role` says what a node is for. HTML has it as a class, and Markdown has no use for it.

export type Content = Node | string | null | undefined | false | Content[];

/** Where a tree is printed: as a page of the site, as an exported page, or into a region of someone's own file. */
export type Medium = 'site' | 'export' | 'region';

/** A route of the hub, a place on this page, or an address elsewhere. */
export type Target = { route: string; anchor?: string } | { anchor: string } | { url: string };

export interface Cell {
  content: Content;
  role?: string | undefined;
  /** A caveat, which follows the content. */
  note?: string | null | undefined;
  /** What it sorts by, where its text would sort it wrongly. */
  value?: number | undefined;
  /** What its shade means, for a pointer that rests on it. */
  hint?: string | undefined;
  /** Whether it names its row. */
  isHeader?: boolean | undefined;
  id?: string | undefined;
}

export interface Row {
  cells: Cell[];
  id?: string | undefined;
  isSummary?: boolean | undefined;
}

export interface StudyEntry {
  link: Content;
  question: Content;
  answer: Content;
}

interface Parent {
  children: Content;
}

interface Box extends Parent {
  role?: string | undefined;
  /** Whether search must not find the page by it. */
  isUnsearched?: boolean;
}

interface Inline {
  /** `repeats` is the anchor of the claim on this page whose words it holds. */
  phrase: Parent & { tag: 'strong' | 'em' | 'del' | 'code' | 'time' | 'span'; role?: string; repeats?: string | null };
  /** `download` may be the name to save the file under. */
  link: Parent & { to: Target; download?: true | string; role?: string; id?: string };
  /** A computed number. */
  quote: { text: string };
  /** In brackets, after what it qualifies. */
  caveat: { text: string; role: string };
  /** A claim in its sentence. `mark` is null where it clearly holds, and `work` is the id of its work. */
  claim: Parent & { id: string | null; verdict: Verdict; label: string; mark: string | null; work: string };
  /** A small drawing. `file` is its route where it cannot stand in the page itself. */
  image: { svg: string; description: string; file: string };
  snippet: { snippet: Snippet };
  /** What the author wrote between a component's tags. */
  slot: object;
}

interface Block {
  /** What the author wrote, with the nodes of each built-in component in it. */
  body: { page: Page; tree: Root; components: Map<MarkdownNode, Content> };
  /** A part of a page that perfhub writes, under a heading of its own. */
  section: Parent & { id: string; title: string; isSearchable: boolean };
  /** A heading that nothing links to. */
  heading: Parent;
  paragraph: Parent & { role?: string | undefined };
  /** With a `label`, it is a way to other pages. */
  group: Box & { tag?: 'section' | 'nav'; label?: string };
  list: Omit<Box, 'children'> & { items: Content[] };
  details: Parent & { summary: string };
  facts: { facts: { term: string; values: Content[] }[] };
  table: {
    columns: { title: string; numeric: boolean }[];
    rows: Row[];
    role?: string;
    caption?: string | null | undefined;
    /** A long table folds, unless it scrolls in a box of its own. */
    isFolded?: boolean;
    /** Where it shows only the first rows, the route of what it takes to sort them all. */
    allRows?: string | undefined;
    /** The column that stays in view while the others scroll, if it is not the first. */
    nameColumn?: number | undefined;
    /** Says once what its long names share. The site hides that part of each. */
    remark?: string | undefined;
  };
  codeBlock: { text: string; language: string; title: string };
  callout: Parent & { kind: string; title: Content };
  disclaimer: Parent;
  /** `doubt` counts the unclear claims that it rests on. */
  decision: Parent & { id: string | null; question: Content; answer: Content; status?: string; doubt: string | null };
  /** At home it has an `id` and a heading. Anywhere else, `origin` links there. A large one is wider than the prose. */
  figure: Parent & { title: Content; id?: string; origin?: Content; isLarge?: boolean };
  /** `file` is its route where it is printed as an image. */
  chart: { chart: Chart; file: string; isTitled: boolean };
  /** How each claim of a page was checked. */
  works: { works: Work[] };
  studies: { studies: StudyEntry[] };
  /** Every study by topic. `index` links to the page that lists them all. */
  findings: {
    topics: { title: string | null; studies: { entry(): StudyEntry; preview(): Preview | undefined }[] }[];
    index: Content;
  };
  cards: { cards: { link: Content; lines: Content[] }[] };
  /** Makes its figure interactive. `name` is the figure's in the page's address. */
  explore: { name: string; bundle: string };
  /** Takes a reader's own run. */
  compare: { bundle: string };
  only: Parent & { media: Medium[] };
}

/** A card's chart, and the subjects of the data that it must show. */
export interface Preview {
  chart: Chart;
  focus: string[];
}

export interface Work extends Parent {
  id: string;
  claim: Content;
  verdict: Verdict;
  label: string;
}

type Fields = Inline & Block;

export type NodeOf<Type extends keyof Fields> = { type: Type } & Fields[Type];
export type Node = { [Type in keyof Fields]: NodeOf<Type> }[keyof Fields];

/** A printer has a function for every type of node, so a new type does not compile until each can print it. */
export type Printer<Context, Output> = { [Type in keyof Fields]: (node: NodeOf<Type>, context: Context) => Output };

export const printNode = <Context, Output, Type extends keyof Fields>(
  printer: Printer<Context, Output>,
  node: NodeOf<Type>,
  context: Context,
): Output => printer[node.type as Type](node, context);

export function nodesOf(content: Content): (Node | string)[] {
  if (!content) return [];
  return Array.isArray(content) ? content.flatMap(nodesOf) : [content];
}
