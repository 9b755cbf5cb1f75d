import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { attempt, type Diagnostic, error, type Place } from '../../base/diagnostics.ts';
import { quote } from '../../base/text.ts';
import { COMPONENTS, isComponentName } from '../../document/components/registry.ts';
import { studySchema } from '../../kinds/schema.ts';
import { type Element, isElement, placeOfNode, type Study } from '../../model/page.ts';
import { datasetSchema } from '../../model/schemas/dataset.ts';
import { propTypes } from '../../model/schemas/props.ts';
import { pathKey, type Source } from '../../model/source.ts';
import { literalValue } from '../body.ts';
import { keysIn } from '../settings.ts';
import { readFigures } from '../study.ts';
import { validate } from '../validate.ts';
import { parseYaml } from '../yaml.ts';

/** The props that say how data is read: its dataset's keys, as YAML or the path of a YAML file; its format; its sheet. */
export const READING_PROPS = ['dataset', 'format', 'table'] as const;

export interface DataProps extends Partial<Record<(typeof READING_PROPS)[number], string>> {
  place: Place;
}

export interface Declarations extends Pick<Study, 'figures' | 'unreadFigures'> {
  /** By the figure's id. */
  data: Map<string, DataProps>;
}

/** A list or a map is YAML in a string. */
function keyValue(name: string, value: string | boolean, { file, line }: Place): unknown {
  if (value === 'true' || value === 'false') return value === 'true';
  if (typeof value === 'boolean' || name === 'title' || !/^\s*[[{]/.test(value)) return value;
  return parseYaml(`value: ${value.replaceAll('\n', '\n ')}`, file, line).value.value;
}

/** Takes from an element that has `data` the props that are not its component's own. Null if it declares no figure. */
function takeProps(element: Element): Map<string, string | boolean> | null {
  const name = element.name ?? '';
  const own = isComponentName(name) ? COMPONENTS[name].props(propTypes) : {};
  const named = element.attributes.flatMap((attribute) => ('name' in attribute ? attribute.name : []));
  if (!('figure' in own) || !named.includes('data') || named.includes('figure')) return null;
  const taken = new Map<string, string | boolean>();
  element.attributes = element.attributes.filter((attribute) => {
    if (!('name' in attribute) || Object.hasOwn(own, attribute.name) || taken.has(attribute.name)) return true;
    // What is no literal, or comes twice, stays and is reported with the component's own props.
    const value = literalValue(attribute.value);
    if (value !== undefined) taken.set(attribute.name, value);
    return value === undefined;
  });
  return taken;
}

/** A problem in the words of a marker, where the schema speaks of front matter. */
function restated(problem: Diagnostic): Diagnostic {
  const key = /^Unknown prop "(\w+)"/.exec(problem.message)?.[1] ?? '';
  const fix = Object.hasOwn(datasetSchema.shape, key) ? `It describes the data: write dataset="{ ${key}: … }".` : null;
  return {
    ...problem,
    message: problem.message.replace(/(?<=^The prop ")figures\.[^."]*\./, ''),
    fix: fix ?? problem.fix,
  };
}

/** Reads each figure that is declared in place as a study would, and makes its component quote it by id. */
export function readDeclarations(tree: Root, file: string, diagnostics: Diagnostic[]): Declarations {
  const figures: Record<string, unknown> = Object.create(null);
  const source: Source = { file, line: 1, lines: new Map() };
  const data = new Map<string, DataProps>();
  const unread: string[] = [];

  visit(tree, (element) => {
    const props = isElement(element) ? takeProps(element) : null;
    if (!props || !isElement(element)) return;
    const place = placeOfNode(file, element);
    const take = (name: string): [string, string][] => {
      const value = props.get(name);
      return props.delete(name) ? [[name, String(value).normalize('NFC')]] : [];
    };
    const id = take('id')[0]?.[1] ?? `figure-${data.size + 1}`;
    element.attributes.push({ type: 'mdxJsxAttribute', name: 'figure', value: id });
    const earlier = data.get(id)?.place;
    if (earlier) {
      const message = `The id ${quote(id)} is already used on line ${earlier.line}.`;
      const fix = `Give each figure its own id. To show that one again, write <Figure figure=${quote(id)} />.`;
      diagnostics.push(error('duplicate-name', place, message, fix));
      return;
    }
    data.set(id, { place, ...Object.fromEntries(READING_PROPS.flatMap(take)) });
    source.lines.set(pathKey(['figures', id]), place.line);
    for (const name of props.keys()) source.lines.set(pathKey(['figures', id, name]), place.line);
    const keys = attempt(diagnostics, () => [...props].map(([name, value]) => [name, keyValue(name, value, place)]));
    if (keys) figures[id] = Object.fromEntries(keys);
    else unread.push(id);
  });

  const problems: Diagnostic[] = [];
  const subject = { ...keysIn(source), noun: 'prop' } as const;
  const { data: study, dropped } = validate(studySchema, { title: file, figures }, subject, problems);
  const read = study && readFigures(study, source, dropped, problems);
  diagnostics.push(...problems.map(restated));
  if (!read || read.unreadFigures === 'all') return { figures: [], unreadFigures: 'all', data };
  return { figures: read.figures, unreadFigures: [...read.unreadFigures, ...unread], data };
}
