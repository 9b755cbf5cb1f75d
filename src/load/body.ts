import type { Nodes, Parents, Root, RootContent } from 'mdast';
import * as z from 'zod';
import { remember } from '../base/collections.ts';
import { type Diagnostic, error, type Place } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import { COMPONENTS, type ComponentName, isComponentName } from '../document/components/registry.ts';
import { type Element, isElement, isHtmlTag, placeOfNode, type Use } from '../model/page.ts';
import { propTypes } from '../model/schemas/props.ts';
import { expressionIn, literalOf, ownNames } from './expressions.ts';
import { validate } from './validate.ts';

const NAMES = Object.keys(COMPONENTS);
const COMPONENT_TAG = new RegExp(`<(${NAMES.join('|')})(?=[\\s/>])`, 'g');
const INLINE: readonly Nodes['type'][] = ['emphasis', 'strong', 'delete', 'link', 'linkReference', 'mdxJsxTextElement'];

const schemas = new Map<ComponentName, z.ZodObject>();
const schemaOf = (name: ComponentName): z.ZodObject =>
  remember(schemas, name, () => z.strictObject(COMPONENTS[name].props(propTypes)));

export interface Body {
  uses: Map<Element, Use>;
  hasCode: boolean;
}

/** Finds a page's built-in components and its own code, and turns literal expressions into text. Runs nothing. */
export function readBody(
  tree: Root,
  file: string,
  diagnostics: Diagnostic[],
  fixForHtml = 'Rename the file to .mdx.',
): Body {
  const own = ownNames(tree);
  const body: Body = { uses: new Map(), hasCode: false };

  const noteCode = (code: string, place: Place): void => {
    body.hasCode = true;
    for (const [, name = ''] of code.matchAll(COMPONENT_TAG)) {
      if (own.has(name)) continue;
      const message = `<${name}> stands inside JavaScript, where it cannot be checked.`;
      diagnostics.push(error('not-literal', place, message, 'Move it out of the braces, into the prose.'));
    }
  };

  const readUse = (element: Element, component: ComponentName, place: Place): Use | null => {
    const props: Record<string, unknown> = Object.create(null);
    for (const attribute of element.attributes) {
      const value = attribute.type === 'mdxJsxAttribute' ? literalValue(attribute.value) : undefined;
      if (attribute.type !== 'mdxJsxAttribute' || value === undefined) {
        const message = `<${component}> takes literal props only, so that it can be checked without running the page.`;
        diagnostics.push(error('not-literal', place, message, 'Write each prop as name="value".'));
        return null;
      }
      if (attribute.name in props) {
        const message = `<${component}> has the prop ${quote(attribute.name)} twice.`;
        diagnostics.push(error('invalid-value', place, message, 'Keep one of the two.'));
      }
      props[attribute.name] = typeof value === 'string' ? value.normalize('NFC') : value;
    }
    const subject = { noun: 'prop', owner: ` on <${component}>`, placeOf: () => place } as const;
    const { data, dropped } = validate(schemaOf(component), props, subject, diagnostics);
    if (!COMPONENTS[component].holdsProse && element.children.length > 0) {
      const message = `<${component}> shows what it computes, so what stands inside it would be lost.`;
      diagnostics.push(error('misplaced-component', place, message, `Write it as <${component} … />.`));
    }
    return data && dropped.length === 0 ? { component, props: data, place, prose: [], anchor: null } : null;
  };

  const readElement = (element: Element, place: Place): Use | null => {
    const name = element.name ?? '';
    const base = name.split('.')[0] ?? '';
    if (!own.has(base) && isComponentName(name)) return readUse(element, name, place);
    if (/^[A-Z]|\./.test(name)) {
      body.hasCode = true;
      if (!own.has(base) && name !== 'Fragment') {
        const fix = suggest(name, [...NAMES, ...own], 'components');
        diagnostics.push(error('unknown-component', place, `Unknown component <${name}>.`, fix));
      }
    }
    for (const attribute of element.attributes) {
      const literal = attribute.type === 'mdxJsxAttribute' ? literalValue(attribute.value) : undefined;
      if (literal === undefined)
        noteCode(typeof attribute.value === 'string' ? attribute.value : (attribute.value?.value ?? ''), place);
      // On plain HTML, `colspan={2}` is `colspan="2"`.
      else if (typeof literal === 'string' && isHtmlTag(element)) attribute.value = literal;
    }
    // HTML has tags such as <figure>, so only perfhub's props show that a component was meant.
    const meant = NAMES.find((component) => component.toLowerCase() === name);
    if (
      meant &&
      (name !== 'figure' || element.attributes.some((attribute) => 'name' in attribute && attribute.name === 'figure'))
    ) {
      diagnostics.push(error('unknown-component', place, `Unknown component <${name}>.`, `Did you mean "${meant}"?`));
    }
    return null;
  };

  /** The node as it stays in the tree: a comment goes, and a literal becomes text. */
  const settle = (node: RootContent): RootContent[] => {
    if (node.type !== 'mdxFlowExpression' && node.type !== 'mdxTextExpression') return [node];
    const expression = expressionIn(node.data?.estree);
    const literal = expression && literalOf(expression);
    if (literal === null) return [];
    if (typeof literal === 'string') {
      const text = { type: 'text', value: literal, position: node.position } as const;
      return [
        node.type === 'mdxTextExpression' ? text : { type: 'paragraph', children: [text], position: node.position },
      ];
    }
    const place = placeOfNode(file, node);
    if (expression?.type === 'Identifier' && !own.has(expression.name)) {
      const message = `In MDX {${expression.name}} is JavaScript, and the page defines no such name.`;
      diagnostics.push(
        error(
          'mdx-syntax',
          place,
          message,
          `For the text itself write \\{${expression.name}}, or put it in backticks.`,
        ),
      );
    }
    noteCode(node.value, place);
    return [node];
  };

  const visit = (node: Nodes, prose: Use['prose']): void => {
    const place = placeOfNode(file, node);
    if (node.type === 'mdxjsEsm') noteCode(node.value, place);
    if (node.type === 'text' || node.type === 'inlineCode') prose.push(node.value);
    if (node.type === 'break') prose.push(' ');
    if (node.type === 'html') {
      for (const [, name] of node.value.replace(/<!--[\s\S]*?-->/g, '').matchAll(COMPONENT_TAG)) {
        const message = `<${name}> does nothing in a .md file, which is plain Markdown.`;
        diagnostics.push(error('misplaced-component', place, message, fixForHtml));
      }
    }
    if (!('children' in node)) return;
    const use = isElement(node) ? readElement(node, place) : null;
    if (use) {
      body.uses.set(node as Element, use);
      prose.push(use);
    }
    (node as Parents).children = node.children.flatMap(settle) as Parents['children'];
    for (const child of node.children) visit(child, use?.prose ?? prose);
    if (!INLINE.includes(node.type)) prose.push(' ');
  };

  visit(tree, []);
  return body;
}

export function literalValue(
  value: Extract<Element['attributes'][number], { name: string }>['value'],
): string | boolean | undefined {
  if (value === null || value === undefined) return true;
  if (typeof value === 'string') return value;
  const expression = expressionIn(value.data?.estree);
  return expression ? literalOf(expression) : undefined;
}
