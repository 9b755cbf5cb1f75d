import { readColumnName } from '../base/column-name.ts';
import { columnKey, labelKey } from '../base/text.ts';
import { converter, type Direction, unitOf } from '../base/units.ts';

export const DEFAULT_KEY = 'scenario_id';

/** Null is not measured. */
export type Cell = string | number | null;

export interface ColumnFacts {
  label?: string;
  unit?: string;
  better?: Direction | 'neither';
}

export interface Meta {
  /** ISO 8601. */
  date?: string;
  host?: string;
  cpu?: string;
  commit?: string;
  /** The first line of the commit's message, and its address. */
  subject?: string;
  url?: string;
  /** Name and version. */
  tool?: string;
}

/** Rows that go with a tool's results, and are no rounds: a latency histogram's buckets, and reports over time. */
export const DETAILS = ['histogram', 'intervals'] as const;
export type Detail = (typeof DETAILS)[number];

/** The dataset beside `data` that holds one detail of its runs. */
export const detailDataset = (data: string, detail: Detail): string => `${data}-${detail}`;

/** What a tool knows about showing its results. */
export interface Showing {
  /** The columns worth a figure, the main one first. Any may be absent from a file. */
  measures: readonly string[];
  /**
   * What a row is, if not a round: one request; a histogram's bucket, with its `count`; or the interval that ends
   * `elapsed_s` into the run.
   */
  rows?: 'requests' | Detail;
  /** The scenario that sums up the others, and so is not compared with them. */
  total?: string;
  /** A parameter whose values are unlike tests, so that each gets figures of its own. */
  apart?: string;
  /** Whether the scenarios are operations or endpoints of one system, of which none can be said to win. */
  areOperations?: boolean;
}

/** What was found out about a file, under the keys by which a dataset declares it. */
export interface Reading {
  rows?: string;
  fillDown?: string[];
  roundColumns?: Map<string, string>;
  failed?: string;
  detail?: Detail;
}

/** A file's results, one row a round. */
export interface Imported {
  format: string;
  header: string[];
  rows: Cell[][];
  /** The columns that, with the key, name a scenario. A plain table's are a guess: its text columns. */
  parameters: string[];
  /** Only what a name does not say. */
  columns: Map<string, ColumnFacts>;
  meta: Meta;
  /** The line of the file that each row comes from. Merged files have none. */
  lines?: number[];
  /** The key column; `scenario_id` if left out. */
  key?: string;
  /**
   * Columns that were set, but tend to differ between machines, such as a URL or GOMAXPROCS. Each becomes a
   * parameter only where it differs within a scenario, so that a run from another machine still matches.
   */
  settings?: string[];
  /** The dataset's `loss`, for a tool that counts failed requests and not `lost` ones. */
  loss?: { lost: string; of: string };
  showing?: Showing;
  reading?: Reading;
  /** Each is stored as a dataset of its own, so that no figure of the rounds can pool it. */
  details?: ReadonlyMap<Detail, Imported>;
  /** What the file holds that no column keeps, in words. */
  dropped?: string[];
}

/** The formats that are no tool's own. */
export const GENERAL_FORMATS: readonly string[] = ['csv', 'jsonl', 'json', 'markdown', 'xlsx'];

/** Whether the rows come from plain tables alone, whose parameters are a guess. */
export const isPlainTable = ({ format }: Pick<Imported, 'format'>): boolean =>
  format.split(', ').every((part) => GENERAL_FORMATS.includes(part));

export const indexOfColumn = (header: readonly string[], name: string): number =>
  header.findIndex((column) => columnKey(column) === columnKey(name));

/** Makes a parameter of each setting that tells two rows of one scenario apart. */
export function promoteSettings(imported: Imported): Imported {
  const { header, rows, key = DEFAULT_KEY, settings = [] } = imported;
  const parameters = [...imported.parameters];
  const naming = [key, ...parameters].map((name) => indexOfColumn(header, name));
  const scenarios = rows.map((row) => JSON.stringify(naming.map((at) => labelKey(String(row[at] ?? '')))));
  const measuring = header.flatMap((name, at) => (naming.includes(at) || settings.includes(name) ? [] : [at]));
  // A failed round may not have got as far as printing its settings.
  const isSilent = rows.map((row) =>
    measuring.every((at) => row[at] === null || ['errors', imported.reading?.failed].includes(header[at])),
  );
  const varies = (setting: string): boolean => {
    const at = indexOfColumn(header, setting);
    const seen = new Map<string | undefined, string>();
    return rows.some((row, index) => {
      if (row[at] === null && isSilent[index]) return false;
      const value = String(row[at] ?? '');
      const before = seen.get(scenarios[index]) ?? value;
      seen.set(scenarios[index], value);
      return before !== value;
    });
  };
  parameters.push(...settings.filter((setting) => !parameters.includes(setting) && varies(setting)));
  const promoted = { ...imported, parameters, settings: settings.filter((setting) => !parameters.includes(setting)) };
  return mapDetails(promoted, promoteSettings);
}

export const mapDetails = (imported: Imported, change: (detail: Imported) => Imported): Imported =>
  imported.details
    ? { ...imported, details: new Map([...imported.details].map(([name, detail]) => [name, change(detail)])) }
    : imported;

const distinct = (texts: (string | undefined)[]): string[] => [...new Set(texts.flatMap((text) => text || []))];

/** The earliest date; of the rest, every distinct value, so that two hosts never pass for one of them. */
export function mergeMeta(parts: readonly Meta[]): Meta {
  const meta: Meta = {};
  const [date] = distinct(parts.map((part) => part.date)).sort();
  if (date) meta.date = date;
  for (const field of ['host', 'cpu', 'commit', 'tool'] as const) {
    const values = distinct(parts.map((part) => part[field]));
    if (values.length > 0) meta[field] = values.join(', ');
  }
  return meta;
}

interface Source {
  name: string;
  at: number;
  unit: string | null;
}

/** A file's columns by what they measure, so that `time_us` in one file meets `time_ms` in another. */
function sourcesOf({ header, columns }: Imported): Map<string, Source> {
  const sources = new Map<string, Source>();
  for (const [at, name] of header.entries()) {
    const [, measured = name, end = ''] = /^(.+)([\s_](?:min|max))$/i.exec(name) ?? [];
    const said = readColumnName(measured);
    const unit = columns.get(measured)?.unit ?? said.unit;
    const meaning = JSON.stringify([said.stem, said.unit && unitOf(said.unit).dimension, columnKey(end)]);
    sources.set(sources.has(meaning) ? columnKey(name) : meaning, { name, at, unit });
  }
  return sources;
}

function readerOf(source: Source | undefined, unit: string | null): (row: Cell[]) => Cell {
  if (!source) return () => null;
  const convert = source.unit && unit && source.unit !== unit ? converter(source.unit, unit) : null;
  return (row) => {
    const cell = row[source.at] ?? null;
    return convert && cell !== null && Number.isFinite(Number(cell)) ? convert(Number(cell)) : cell;
  };
}

/** Several files as one run, with the union of their columns. The first to have a column gives its name and unit. */
export function mergeImported(parts: Imported[]): Imported {
  const owners = new Map<string, Source>();
  const spellings = new Map<string, string>();
  const columns = new Map<string, ColumnFacts>();
  const files = parts.map((part) => ({ part, sources: sourcesOf(part) }));
  for (const { part, sources } of files) {
    for (const [meaning, source] of sources) {
      const owner = owners.get(meaning) ?? source;
      owners.set(meaning, owner);
      spellings.set(source.name, owner.name);
      const facts = part.columns.get(source.name);
      if (facts && owner.name === source.name) columns.set(owner.name, { ...facts, ...columns.get(owner.name) });
    }
  }
  const rows = files.flatMap(({ part, sources }) => {
    const readers = [...owners].map(([meaning, { unit }]) => readerOf(sources.get(meaning), unit));
    return part.rows.map((row) => readers.map((read) => read(row)));
  });
  const spelling = (name: string): string => spellings.get(name) ?? name;
  const loss = parts.find((part) => part.loss)?.loss;
  const showing = parts.find((part) => part.showing)?.showing;
  const details = DETAILS.flatMap((name) => {
    const found = parts.flatMap((part) => part.details?.get(name) ?? []);
    return found.length > 0 ? [[name, mergeImported(found)] as const] : [];
  });
  return promoteSettings({
    format: distinct(parts.map((part) => part.format)).join(', '),
    header: [...owners.values()].map(({ name }) => name),
    rows,
    parameters: distinct(parts.flatMap((part) => part.parameters.map(spelling))),
    columns,
    meta: mergeMeta(parts.map((part) => part.meta)),
    key: parts.find((part) => part.key)?.key ?? DEFAULT_KEY,
    settings: distinct(parts.flatMap((part) => part.settings?.map(spelling) ?? [])),
    ...(loss && { loss }),
    ...(showing && { showing }),
    reading: Object.assign({}, ...parts.map((part) => part.reading)),
    ...(details.length > 0 && { details: new Map(details) }),
  });
}
