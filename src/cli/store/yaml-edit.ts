import { Document, isAlias, isMap, isNode, isScalar, isSeq, type Node, parseDocument, type YAMLMap } from 'yaml';

// Edits are spliced into the text, since printing a parsed document would move comments and respell values.

export type YamlValue = string | boolean | string[] | Map<string, YamlValue>;

/** A value on one line, fit to stand inside brackets too. */
function inline(value: YamlValue): string {
  if (value instanceof Map)
    return `{ ${[...value].map(([key, item]) => `${inline(key)}: ${inline(item)}`).join(', ')} }`;
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value === 'boolean') return String(value);
  if (/\p{Cc}/u.test(value)) return JSON.stringify(value);
  return new Document([value], { flow: true })
    .toString({ lineWidth: 0, flowCollectionPadding: false })
    .trim()
    .slice(1, -1);
}

/** A key and its value in a block. Sentences in a list, and mappings in a mapping, get a line each. */
function blockEntry(key: string, value: YamlValue, indent: string): string {
  if (Array.isArray(value) && value.some((item) => item.endsWith('.'))) {
    return [`${indent}${inline(key)}:`, ...value.map((item) => `${indent}  - ${inline(item)}`)].join('\n');
  }
  const isNested = value instanceof Map && [...value.values()].some((item) => item instanceof Map);
  if (!isNested) return `${indent}${inline(key)}: ${inline(value)}`;
  return [`${indent}${inline(key)}:`, ...[...value].map((pair) => blockEntry(...pair, `${indent}  `))].join('\n');
}

const startOf = (node: Node): number => node.range?.[0] ?? 0;

/** Where a node's own text ends, before any comment and white space. */
function endOf(text: string, node: unknown): number {
  if (isMap(node) && !node.flow) return endOf(text, node.items.at(-1)?.value ?? node.items.at(-1)?.key);
  if (isSeq(node) && !node.flow) return endOf(text, node.items.at(-1));
  return text.slice(0, isNode(node) ? node.range?.[1] : 0).trimEnd().length;
}

const splice = (text: string, start: number, end: number, part: string): string =>
  text.slice(0, start) + part + text.slice(end);

function withLineAfter(text: string, at: number, line: string): string {
  const end = text.includes('\n', at) ? text.indexOf('\n', at) : text.length;
  return splice(text, end, end, `\n${line}`);
}

const indentOf = (text: string, node: Node): string =>
  ' '.repeat(startOf(node) - text.lastIndexOf('\n', startOf(node)) - 1);

/** Adds `item` inside the brackets of `node`, after `last`. */
function withFlowItem(text: string, node: Node, last: unknown, item: string): string {
  const at = last ? endOf(text, last) : startOf(node) + 1;
  return splice(text, at, at, last ? `, ${item}` : item);
}

function withEntry(text: string, map: YAMLMap, key: string, value: YamlValue): string {
  const last = map.items.at(-1);
  if (map.flow) return withFlowItem(text, map, last?.value ?? last?.key, `${inline(key)}: ${inline(value)}`);
  const first = map.items[0]?.key;
  return withLineAfter(text, endOf(text, map), blockEntry(key, value, isNode(first) ? indentOf(text, first) : ''));
}

function withReplaced(text: string, key: unknown, node: unknown, value: YamlValue): string {
  if (isSeq(node) && Array.isArray(value)) {
    const isStart = node.items.every((item, index) => isScalar(item) && item.source === value[index]);
    const added = value.slice(node.items.length).map(inline);
    if (isStart && added.length === 0) return text;
    if (isStart && node.flow) return withFlowItem(text, node, node.items.at(-1), added.join(', '));
    const lines = added.map((item) => `${indentOf(text, node)}- ${item}`);
    if (isStart) return withLineAfter(text, endOf(text, node), lines.join('\n'));
  }
  const start = text.indexOf(':', endOf(text, key)) + 1;
  return splice(text, start, Math.max(start, endOf(text, node)), ` ${inline(value)}`);
}

const nested = (path: readonly string[], value: YamlValue): YamlValue =>
  path.reduceRight<YamlValue>((inner, key) => new Map([[key, inner]]), value);

/** Sets one value in a valid YAML mapping, and leaves every other character as it is. */
export function withValue(text: string, [first, ...rest]: [string, ...string[]], value: YamlValue): string {
  const inMap = (map: YAMLMap, key: string, [next, ...deeper]: string[]): string => {
    const pair = map.items.find((item) => isScalar(item.key) && item.key.source?.normalize('NFC') === key);
    const whole = nested(next === undefined ? [] : [next, ...deeper], value);
    if (!pair) return withEntry(text, map, key, whole);
    if (next !== undefined && isMap(pair.value)) return inMap(pair.value, next, deeper);
    // What an alias stands for is shared with another key, so it is not added to.
    return next !== undefined && isAlias(pair.value) ? text : withReplaced(text, pair.key, pair.value, whole);
  };
  const { contents } = parseDocument(text);
  const edited = isMap(contents)
    ? inMap(contents, first, rest)
    : `${text.replace(/(?<=[^\n])$/, '\n')}${blockEntry(first, nested(rest, value), '')}`;
  return edited.endsWith('\n') ? edited : `${edited}\n`;
}
