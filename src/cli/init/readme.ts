import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { Document, parse as parseYaml } from 'yaml';
import { type Diagnostic, isError, Problem } from '../../base/diagnostics.ts';
import { wayTo } from '../../load/paths.ts';
import { README, readMarkdown } from '../../load/synced/files.ts';
import { readSyncedPage } from '../../load/synced/page.ts';
import type { YamlValue } from '../store/yaml-edit.ts';
import { type Changes, changesTo } from '../sync/changes.ts';
import type { FigureKeys } from './figure-draft.ts';
import type { Drafted } from './from-results.ts';

const CLOSE = '<!-- /perfhub -->';

/** No two dashes in a row, which could end the comment. */
const marker = (tag: string): string => `<!-- perfhub: ${tag.replace(/-(?=-)/g, '&#45;')} -->`;

const inLine = (value: unknown): string =>
  new Document(value, { flow: true }).toString({ lineWidth: 0, flowCollectionPadding: false }).trim();

function prop([name, value]: [string, YamlValue]): string {
  // Text that starts like YAML would be read as YAML.
  const isText = typeof value === 'string' && (name === 'title' || name === 'dataset' || !/^\s*[[{]/.test(value));
  const text = isText ? value : inLine(typeof value === 'string' ? [value] : value);
  const mark = text.includes('"') && !text.includes("'") ? "'" : '"';
  return `${name}=${mark}${text.replace(new RegExp(`[&${mark}\\r\\n]`, 'g'), (sign) => `&#${sign.charCodeAt(0)};`)}${mark}`;
}

/** A sentence of MDX as regions. A claim's words stay the author's, unless they hold a component. */
const asRegions = (sentence: string): string =>
  sentence
    .replaceAll('\n', ' ')
    .replace(/(<Claim (?:"[^"]*"|[^">])*>)(.*?)<\/Claim>|<(?:Value|Rank) (?:"[^"]*"|[^">])*>/g, (whole, tag, words) =>
      tag && !words.includes('<Given>') ? `${marker(tag)}${words}${CLOSE}` : `${marker(whole)}${CLOSE}`,
    );

/** What the dataset's YAML says beyond what the figure implies. */
function datasetProp(yaml: string, figure: FigureKeys): [string, YamlValue][] {
  const { parameters = [], published: _, ...others } = parseYaml(yaml) ?? {};
  const named = ['x', 'series', 'over'].flatMap((key) => figure.get(key) ?? []);
  const areImplied = parameters.length === named.length && parameters.every((name: string) => named.includes(name));
  const keys = areImplied ? others : { parameters, ...others };
  return Object.keys(keys).length > 0 ? [['dataset', inLine(keys)]] : [];
}

export interface FirstRegion {
  /** The absolute path of the results. */
  path: string;
  /** The name under which they were drafted. */
  data: string;
  /** Props that say how they are read. */
  reading: Record<string, string | undefined>;
}

function sectionOf(
  root: string,
  { figures, takeaway, files, describesItself }: Drafted,
  { path, data, reading }: FirstRegion,
): string {
  const [id = '', { keys: figure } = { keys: new Map() }] =
    [...figures].find(([name]) => takeaway?.includes(`figure="${name}"`)) ?? [...figures][0] ?? [];
  const props: [string, YamlValue][] = [
    ['id', id],
    ['data', wayTo(root, path)],
    ...Object.entries(reading).filter((entry): entry is [string, string] => entry[1] !== undefined),
    ...figure,
    ...(describesItself ? [] : datasetProp(String(files.get(`data/${data}.yaml`) ?? ''), figure)),
  ];
  const sentence = takeaway ? [`**Result:** ${asRegions(takeaway)}`] : [];
  return ['## Benchmarks', `${marker(`<Figure ${props.map(prop).join(' ')} />`)}\n${CLOSE}`, ...sentence].join('\n\n');
}

/** The README of `root` with a section at its end, filled in. Throws a Problem unless all of it is in order. */
export async function withFirstRegion(root: string, drafted: Drafted, region: FirstRegion): Promise<Changes> {
  const path = join(root, README);
  const before = existsSync(path) ? readMarkdown(root, README) : `# ${parse(root).base}\n`;
  const lineEnd = /\r\n?|\n/.exec(before)?.[0] ?? '\n';
  const lineEnds = /(?:\r\n?|\n){0,2}$/.exec(before)?.[0].match(/\r\n?|\n/g)?.length ?? 0;
  const added = `${'\n'.repeat(before === '' ? 0 : 2 - lineEnds)}${sectionOf(root, drafted, region)}\n`;
  const problems: Diagnostic[] = [];
  const file = readSyncedPage(README, before + added.replaceAll('\n', lineEnd), problems);
  const changes = await changesTo(root, [file], problems);
  const errors = changes.diagnostics.filter(isError);
  if (errors.length > 0) throw new Problem(...errors);
  return changes;
}
