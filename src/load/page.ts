import type { Root } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import { attempt, type Diagnostic, error, Problem } from '../base/diagnostics.ts';
import { capitalize } from '../base/text.ts';
import { studySchema } from '../kinds/schema.ts';
import { generatedAnchors, type Page } from '../model/page.ts';
import { guideSchema, pageSchema } from '../model/schemas/front-matter.ts';
import { assignAnchors } from './anchors.ts';
import { readBody } from './body.ts';
import type { Loader } from './cache.ts';
import { readCaptions } from './captions.ts';
import { readText } from './files.ts';
import { parseMarkdown, parseMdx } from './markdown.ts';
import { shallowTree } from './nesting.ts';
import { keysIn } from './settings.ts';
import { readFigures } from './study.ts';
import { validate } from './validate.ts';
import { parseYaml, type Yaml } from './yaml.ts';

/** What a page's path says about it. */
export interface PageAddress {
  file: string;
  kind: Page['kind'];
  id: string;
  route: string;
}

function splitFrontMatter(text: string, file: string): { yaml: string; firstLine: number; body: string } {
  const opening = /^\s*---[ \t]*\n/.exec(text)?.[0];
  if (opening === undefined) return { yaml: '', firstLine: 1, body: text };
  const closing = /^---[ \t]*$/m.exec(text.slice(opening.length));
  if (!closing) {
    throw new Problem(
      error('yaml-syntax', { file, line: 1 }, 'The front matter never ends.', 'Close it with a line of ---.'),
    );
  }
  const end = opening.length + closing.index + closing[0].length;
  const lineEnds = text.slice(0, end).split('\n').length - 1;
  return {
    yaml: text.slice(opening.length, opening.length + closing.index),
    firstLine: opening.split('\n').length,
    // Blank, and of the same size, so that the tree's lines and offsets are the file's.
    body: ' '.repeat(end - lineEnds) + '\n'.repeat(lineEnds) + text.slice(end),
  };
}

/** Takes the heading that opens a page as its title. */
function takeTitle(tree: Root, id: string): string {
  const index = tree.children.findIndex((node) => node.type !== 'mdxjsEsm');
  const first = tree.children[index];
  if (
    first?.type === 'heading' &&
    first.depth === 1 &&
    first.children.every((child) => !child.type.startsWith('mdx'))
  ) {
    return plainText(tree.children.splice(index, 1));
  }
  if (id === 'index') return 'Overview';
  return capitalize((id.split('/').at(-1) ?? id).replace(/[-_]+/g, ' '));
}

export interface ParsedPage {
  page: Page;
  diagnostics: Diagnostic[];
}

export function readPage({ root, store }: Loader, address: PageAddress, diagnostics: Diagnostic[]): Page {
  const text = attempt(diagnostics, () => readText(root, address.file));
  const parse = (): ParsedPage => parsePage(address, text);
  const parsed = store && text !== null ? store.page(address, text, parse) : parse();
  diagnostics.push(...parsed.diagnostics);
  return parsed.page;
}

/**
 * Parses a page as far as it can be. Even a broken one keeps its place, so that links to it stay quiet.
 * Builds keep the result, so it must follow from the arguments alone.
 */
export function parsePage(address: PageAddress, text: string | null): ParsedPage {
  const { file, kind, id, route } = address;
  const diagnostics: Diagnostic[] = [];
  const parts = text === null ? null : attempt(diagnostics, () => splitFrontMatter(text, file));
  const yaml = parts && attempt(diagnostics, () => parseYaml(parts.yaml, file, parts.firstLine));
  const { value, source }: Yaml = yaml ?? { value: { title: id }, source: { file, line: 1, lines: new Map() } };
  const parse = (body: string) => (/\.mdx$/i.test(file) ? parseMdx(body, file, diagnostics) : parseMarkdown(body));
  const parsed = parts && attempt(diagnostics, () => shallowTree(file, () => parse(parts.body)));
  const tree: Root = parsed ?? { type: 'root', children: [] };

  const common = (
    keys: { title?: string | undefined; description?: string | undefined; order?: number | undefined } | null,
  ) => ({
    id,
    file,
    route,
    title: keys?.title ?? (kind === 'scenario' ? id.slice(id.indexOf('/') + 1) : takeTitle(tree, id)),
    description: keys?.description ?? null,
    order: keys?.order ?? null,
    frontMatter: source,
    text: text ?? '',
    tree,
    isWhole: parsed !== null,
    ...readBody(tree, file, diagnostics),
    captions: [],
    headings: [],
  });

  let page: Page;
  if (kind === 'study') {
    const { data, dropped } = validate(studySchema, value, keysIn(source), diagnostics, { title: id });
    page = {
      kind,
      ...common(data),
      question: data?.question ?? null,
      topic: data?.topic ?? null,
      varied: data?.varied ?? null,
      fixed: data?.fixed ?? [],
      notes: data?.notes ?? [],
      guides: data?.guides ?? [],
      ...(data && yaml ? readFigures(data, source, dropped, diagnostics) : { figures: [], unreadFigures: 'all' }),
    };
  } else if (kind === 'guide') {
    const { data } = validate(guideSchema, value, keysIn(source), diagnostics);
    page = { kind, ...common(data), goal: data?.goal ?? null };
  } else {
    const shared = common(validate(pageSchema, value, keysIn(source), diagnostics).data);
    const [dataset = '', ...scenario] = id.split('/');
    page = kind === 'free' ? { kind, ...shared } : { kind, ...shared, dataset, scenario: scenario.join('/') };
  }
  page.captions = readCaptions(page, diagnostics);
  page.headings = assignAnchors(tree, page.uses.values(), generatedAnchors(page), diagnostics);
  return { page, diagnostics };
}
