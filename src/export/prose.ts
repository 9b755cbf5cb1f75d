import type { Element as HastElement, Nodes as HastNodes, Properties, Root } from 'hast';
import type { Nodes } from 'mdast';
import { defaultHandlers, type Handlers, type State, toHast } from 'mdast-util-to-hast';
import { visit } from 'unist-util-visit';
import { type Place, warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { decodePath } from '../base/url.ts';
import type { Content, NodeOf } from '../document/nodes.ts';
import type { Snippet } from '../model/hub.ts';
import { type Element, isHtmlTag } from '../model/page.ts';
import type { ExportContext } from './context.ts';
import { addressOf, element, elementsOf, type Markup, paragraph, strong } from './elements.ts';
import { STAND_INS } from './links.ts';

/** HTML whose meaning Markdown has no way to hold. */
const UNWRITABLE = new Set('canvas dialog embed form math object script style svg template'.split(' '));

/** Turns the addresses that were typed in a file into routes. */
function resolveAddresses({ evaluation, pages, files, warnings }: ExportContext, tree: HastNodes, place: Place): void {
  // On the way to HTML an address has been encoded.
  const targets = new Map([...(evaluation.links.get(place.file) ?? [])].map(([url, to]) => [decodePath(url), to]));
  visit(tree, 'element', ({ properties, position }) => {
    for (const name of ['href', 'src']) {
      const typed = decodePath(String(properties[name] ?? ''));
      const target = targets.get(typed);
      if (!target || target.kind === 'as-typed') continue;
      properties[name] = addressOf(target.route, target.suffix);
      if ([pages, files, STAND_INS].some((routes) => routes.has(target.route))) continue;
      warnings.push(
        warning(
          'export-link-dropped',
          { file: place.file, line: place.line + (position?.start.line ?? 1) - 1 },
          `The link ${quote(typed)} leads to a page that is not exported, so only its words are kept.`,
          'Link to a study, a guide, a scenario, a dataset or a free page, or to the published site by its whole address.',
        ),
      );
    }
  });
}

/** Inline Markdown from YAML. It is no place for HTML, so `<p99>` stays text. */
export function snippet(context: ExportContext, found: Snippet): Markup {
  const handlers: Handlers = {
    root: (state, node) => state.all(node),
    paragraph: (state, node, parent) => elementsOf([parent?.children[0] !== node && ' ', state.all(node)]),
    html: (_state, node) => ({ type: 'text', value: node.value }),
  };
  const tree = toHast(found.tree, { handlers }) as Root;
  resolveAddresses(context, tree, found.place);
  return tree.children.filter((node) => node.type === 'text' || node.type === 'element');
}

/** A page's body. `print` prints a built-in component's nodes, given what stands inside it. */
export function bodyOf(
  context: ExportContext,
  { page, tree, components }: NodeOf<'body'>,
  print: (content: Content, slot: Markup) => Markup,
): Markup {
  const pending: Content[] = [];

  function leaveOut(node: Pick<Nodes, 'position'>, message: string): undefined {
    const fix = 'If the exported page needs it, write it as Markdown or link to an image.';
    context.warnings.push(
      warning('export-content-dropped', { file: page.file, line: node.position?.start.line ?? 1 }, message, fix),
    );
  }

  function propertiesOf(node: Element): Properties {
    const literals = node.attributes.flatMap((attribute) => {
      if (attribute.type === 'mdxJsxAttribute' && typeof attribute.value === 'string')
        return [[attribute.name, attribute.value]];
      if (attribute.type === 'mdxJsxAttribute' && /^(?:href|src)$/.test(attribute.name))
        leaveOut(node, `The address of this <${node.name}> is code, which an export never runs.`);
      return [];
    });
    return Object.fromEntries(literals);
  }

  function jsx(state: State, node: Element): HastElement | HastElement['children'] {
    const inside = state.all(node);
    // It is filled in last, once the author's own addresses are resolved.
    if (components.has(node))
      return element('perfhub-use', inside, { title: String(pending.push(components.get(node)) - 1) });
    if (node.name && isHtmlTag(node))
      return { ...element(node.name, inside, propertiesOf(node)), position: node.position };
    if (node.name !== null && node.name !== 'Fragment') {
      const kept = inside.length > 0 ? 'Only what stands inside it is kept.' : 'It is left out.';
      leaveOut(node, `<${node.name}> is the page's own component, which an export never runs. ${kept}`);
    }
    return inside;
  }

  const expression: Handlers['mdxTextExpression'] = (_state, node) =>
    leaveOut(node, `The expression ${quote(node.value)} is code, which an export never runs. It is left out.`);
  const handlers: Handlers = {
    code(state, node) {
      const title = /\btitle=(["'])(.*?)\1/.exec(node.meta ?? '')?.[2];
      return elementsOf([title && paragraph(strong(title)), defaultHandlers.code(state, node)]);
    },
    mdxJsxFlowElement: jsx,
    mdxJsxTextElement: jsx,
    mdxFlowExpression: expression,
    mdxTextExpression: expression,
    mdxjsEsm: () => undefined,
  };
  const converted = toHast(tree, { handlers, allowDangerousHtml: true });
  const body = (context.parseHtml?.(converted, page) ?? converted) as Root;
  resolveAddresses(context, body, { file: page.file, line: 1 });

  function filled(node: Root['children'][number]): Markup {
    if (node.type !== 'element') return node.type === 'text' && node;
    if (UNWRITABLE.has(node.tagName)) return leaveOut(node, `Markdown cannot hold <${node.tagName}>. It is left out.`);
    if (node.tagName === 'img' && !node.properties.src) return null;
    const inside = node.children.map(filled);
    if (node.tagName === 'perfhub-use') return print(pending[Number(node.properties.title)], inside);
    return element(node.tagName, inside, node.properties);
  }
  return body.children.map(filled);
}
