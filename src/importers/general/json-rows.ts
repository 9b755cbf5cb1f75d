import { remember } from '../../base/collections.ts';
import { readColumnName } from '../../base/column-name.ts';
import { type Diagnostic, error, Problem, warning } from '../../base/diagnostics.ts';
import { nearest } from '../../base/suggest.ts';
import { columnKey, countOf, listOf, quote } from '../../base/text.ts';
import { resultOf } from '../../tables/build.ts';
import { trimCell } from '../../tables/cells.ts';
import { Grid, type GridColumn } from '../../tables/grid.ts';
import { type JsonList, type JsonMap, type JsonNode, jsonDocuments } from '../../tables/json-tree.ts';
import { emptyFile } from '../../tables/row-problems.ts';
import type { ReadOptions, ReadResult } from '../../tables/table.ts';
import type { ColumnFacts } from '../imported.ts';
import { freeName } from '../names.ts';
import { holdsNumber, likelyRows } from './likely-rows.ts';
import { pathText, rowsOption, type Step } from './rows-path.ts';

const VALUE = 'value';
/** A list this short, of names or whole numbers, may well be a setting such as `[4, 4]`, and is kept as text. */
const SHORT_LIST = 4;
/** An object beside the path with more values than this is a report of its own, not a description of the rows. */
const MOST_CARRIED = 100;

/** Where a column's cells come from: a field of the object `depth` steps along the path, or the path itself. */
interface Source {
  name: string;
  depth: number;
  column: GridColumn;
}

type Cells = [Source, string][];

/** Something that happens in many places and is reported once. */
interface Tally {
  line: number;
  count: number;
}

export const isSetting = ({ items }: JsonList): boolean =>
  items.length <= SHORT_LIST &&
  items.every((item) => item.kind === 'scalar' && !(holdsNumber(item) && /[.e]/i.test(item.text)));

const sizeOf = (node: JsonNode): number =>
  node.kind === 'map' ? [...node.fields.values()].reduce((size, field) => size + sizeOf(field), 0) : 1;

/** Follows a path through JSON documents, and adds a row to a grid wherever it ends. */
class RowWalker {
  readonly grid: Grid;
  /** How many times the path was followed to its end. */
  reached = 0;
  /** The column of bare values, if there are any. */
  values: GridColumn | undefined;
  /** The furthest step that could not be taken, and what stood there. */
  stuck: { depth: number; node: JsonNode } | null = null;
  readonly gaps = new Map<string, Tally>();
  readonly leftOut = new Map<string, Tally>();
  readonly lostKeys = new Map<string, Tally>();
  private readonly sources = new Map<string, Source>();
  private readonly carried: Cells[] = [];

  constructor(
    private readonly steps: Step[],
    file: string,
  ) {
    this.grid = new Grid(file, 1, null);
  }

  private source(name: string, depth: number, line: number): Source {
    return remember(this.sources, `${depth} ${name}`, () => ({ name, depth, column: this.grid.addColumn(name, line) }));
  }

  private note(tallies: Map<string, Tally>, what: string, { line }: JsonNode): void {
    remember(tallies, what, () => ({ line, count: 0 })).count++;
  }

  /** An object's fields as cells, with nested ones joined by dots. The field `onPath` is the walk's to read. */
  private cellsOf(map: JsonMap, depth: number, isOnPath: (key: string, node: JsonNode) => boolean, prefix = ''): Cells {
    const isRow = depth === this.steps.length;
    return [...map.fields].flatMap(([key, node]): Cells => {
      if (isOnPath(key, node)) return [];
      const name = prefix + trimCell(key);
      const cell = (text: string): Cells => [[this.source(name, depth, node.line), trimCell(text)]];
      if (node.kind === 'scalar') return cell(node.text);
      if (node.kind === 'list' && node.items.length === 0) return [];
      if (node.kind === 'list' && isRow && isSetting(node)) {
        return cell(`[${node.items.map((item) => (item.kind === 'scalar' ? item.text : '')).join(', ')}]`);
      }
      if (node.kind === 'map' && (isRow || sizeOf(node) <= MOST_CARRIED))
        return this.cellsOf(node, depth, () => false, `${name}.`);
      this.note(this.leftOut, name, node);
      return [];
    });
  }

  private addRow(line: number, own: Cells): void {
    const row = this.grid.addRow(line);
    for (const cells of [...this.carried, own]) {
      for (const [{ column, name }, text] of cells) {
        if (column.cells.length > row) {
          const message = `This object has ${quote(name)} twice, once with a dot in its key.`;
          throw new Problem(error('duplicate-column', { file: this.grid.file, line }, message, 'Rename one.'));
        }
        while (column.cells.length < row) column.cells.push('');
        column.cells.push(text);
      }
    }
  }

  /** Where the path breaks off, the benchmark still gets a row, so that it shows as not measured. */
  private breakOff(node: JsonNode, depth: number): void {
    if (depth >= (this.stuck?.depth ?? 0) && (depth !== this.stuck?.depth || this.stuck.node.kind === 'scalar'))
      this.stuck = { depth, node };
    const isNull = node.kind === 'scalar' && node.text === '';
    if (!isNull) this.note(this.gaps, pathText(this.steps.slice(0, depth + 1)), node);
    this.addRow(node.line, node.kind === 'map' ? this.cellsOf(node, depth, () => false) : []);
  }

  private within(cells: Cells, work: () => void): void {
    this.carried.push(cells);
    work();
    this.carried.pop();
  }

  private enter(entries: Iterable<[string, JsonNode]>, column: string | null, depth: number): void {
    for (const [label, node] of entries) {
      const cells: Cells = column === null ? [] : [[this.source(column, Infinity, node.line), trimCell(label)]];
      this.within(cells, () => this.walk(node, depth + 1));
    }
  }

  private arrive(node: JsonNode, depth: number): void {
    if (node.kind === 'list') {
      this.stuck = { depth, node };
      this.note(this.gaps, pathText(this.steps), node);
      return;
    }
    this.reached++;
    if (node.kind === 'map')
      this.addRow(
        node.line,
        this.cellsOf(node, depth, () => false),
      );
    else if (node.text === '') this.addRow(node.line, []);
    else {
      const source = this.source(VALUE, depth, node.line);
      this.values = source.column;
      this.addRow(node.line, [[source, trimCell(node.text)]]);
    }
  }

  walk(node: JsonNode, depth: number): void {
    const step = this.steps[depth];
    const field = step?.kind === 'field' && node.kind === 'map' ? node.fields.get(step.key) : undefined;
    if (!step) this.arrive(node, depth);
    else if (step.kind === 'field' && node.kind === 'map' && field) {
      this.within(
        this.cellsOf(node, depth, (key) => key === step.key),
        () => this.walk(field, depth + 1),
      );
    } else if (step.kind === 'list' && node.kind === 'list' && node.items.length > 0) {
      this.enter(
        node.items.map((item, index) => [String(index + 1), item]),
        step.column,
        depth,
      );
    } else if (step.kind === 'map' && node.kind === 'map' && node.fields.size > 0) {
      // Beside entries that are objects or lists, a scalar such as a version describes them all.
      const hasNested = [...node.fields.values()].some(({ kind }) => kind !== 'scalar');
      const isEntry = (_: string, entry: JsonNode): boolean =>
        !hasNested || entry.kind !== 'scalar' || entry.text === '';
      const entries = [...node.fields].filter((entry) => isEntry(...entry));
      const hasName = ([key, entry]: [string, JsonNode]): boolean =>
        entry.kind === 'map' && [...entry.fields.values()].some((own) => own.kind === 'scalar' && own.text === key);
      if (step.column === null && entries.length > 1 && !entries.every(hasName)) {
        this.note(this.lostKeys, pathText(this.steps.slice(0, depth + 1)), node);
      }
      this.within(this.cellsOf(node, depth, isEntry), () => this.enter(entries, step.column, depth));
    } else this.breakOff(node, depth);
  }

  carriedNames(): string[] {
    return [...this.sources.values()].filter(({ depth }) => depth < this.steps.length).map(({ column }) => column.name);
  }

  /** The innermost of several fields with one name keeps it. The others are called after the object that they are in. */
  nameColumns(): void {
    const taken = new Set<string>();
    for (const { name, depth, column } of [...this.sources.values()].sort((a, b) => b.depth - a.depth || 0)) {
      const owner = this.steps.slice(0, depth).findLast((step) => step.kind === 'field')?.key ?? 'top';
      if (taken.has(columnKey(name))) column.name = freeName(`${owner}.${name}`, taken);
      taken.add(columnKey(column.name));
    }
  }
}

function leadsNowhere({ stuck, grid }: RowWalker, steps: Step[], documents: JsonNode[]): Problem {
  const { depth = 0, node = documents[0] } = stuck ?? {};
  const step = steps[depth];
  const where = depth === 0 ? 'The file' : quote(pathText(steps.slice(0, depth)));
  const keys = node?.kind === 'map' ? [...node.fields.keys()] : [];
  const isEmpty = node?.kind === 'list' ? node.items.length === 0 : keys.length === 0;
  const found =
    node?.kind === 'scalar'
      ? 'a single value'
      : `${isEmpty ? 'an empty' : node?.kind === 'list' ? 'a' : 'an'} ${node?.kind === 'list' ? 'list' : 'object'}`;
  const lacksKey = step?.kind === 'field' && keys.length > 0;
  const cause = lacksKey ? `has no key ${quote(step.key)}, only ${listOf(keys.map(quote))}` : `is ${found}`;
  const key = lacksKey ? nearest(step.key, keys) : null;
  const likely = key === null ? likelyRows(documents) : steps.with(depth, { kind: 'field', key });
  const fix = likely
    ? `Try ${rowsOption(likely)}.`
    : 'Use [] to go through a list, and {} through the keys of an object.';
  const message = `The path ${quote(pathText(steps))} leads to no rows. ${where} ${cause}.`;
  return new Problem(error('rows-not-found', { file: grid.file, line: node?.line ?? 1 }, message, fix));
}

function warningsOf({ grid: { file }, gaps, leftOut, lostKeys }: RowWalker): Diagnostic[] {
  const each = (
    tallies: Map<string, Tally>,
    describe: (what: string, count: number) => [string, string],
  ): Diagnostic[] =>
    [...tallies].map(([what, { line, count }]) =>
      warning('import-left-out', { file, line }, ...describe(quote(what), count)),
    );
  const [first] = leftOut.values();
  const beside = `The path does not go through ${listOf([...leftOut.keys()].map(quote))}, whose values are left out.`;
  return [
    ...each(gaps, (path, count) => [
      `${path} leads to no measurement in ${countOf(count, 'place')}, from this line on.`,
      'See whether those benchmarks failed.',
    ]),
    ...each(lostKeys, (path) => [
      `The keys of ${path} go into no column, so nothing may tell their rows apart.`,
      'Put a name between the braces, as in {name}.',
    ]),
    ...(first
      ? [
          warning(
            'import-left-out',
            { file, line: first.line },
            beside,
            'If you need them, import the file again by another path.',
          ),
        ]
      : []),
  ];
}

function walked(documents: JsonNode[], steps: Step[], file: string): RowWalker {
  const walker = new RowWalker(steps, file);
  for (const document of documents) walker.walk(document, 0);
  // `results` can only mean `results[]`.
  const endsAtList = walker.reached === 0 && walker.stuck?.depth === steps.length && steps.at(-1)?.kind !== 'list';
  return endsAtList ? walked(documents, [...steps, { kind: 'list', column: null }], file) : walker;
}

/** What the key of a list, such as `times_ms`, says of the bare values in it. */
function factsOfValues(steps: Step[]): ColumnFacts {
  const key = steps.findLast((step) => step.kind === 'field')?.key ?? '';
  const { label, unit, better } = readColumnName(
    key.replace(/(?<=^time|^duration)s(?![a-z])/i, '').replace(/^latencies/i, 'latency'),
  );
  const isTime = /^(?:time|duration|latency)$/i.test(label);
  return unit || isTime
    ? { label, ...(unit && { unit }), ...((better || isTime) && { better: better ?? 'lower' }) }
    : {};
}

export interface JsonRows extends ReadResult {
  /** The columns that come from the objects around the rows. */
  carried: string[];
  facts: Map<string, ColumnFacts>;
}

/** The rows that a path leads to in JSON of any shape, each with the fields of the objects around it. */
export function readJsonRows(text: string, steps: Step[], options: ReadOptions): JsonRows {
  const carried: string[] = [];
  const facts = new Map<string, ColumnFacts>();
  const readGrid = (diagnostics: Diagnostic[]): Grid => {
    const documents = [...jsonDocuments(text, options.file)];
    if (documents.length === 0) throw new Problem(emptyFile(options.file));
    const walker = walked(documents, steps, options.file);
    if (walker.reached === 0) throw leadsNowhere(walker, steps, documents);
    walker.nameColumns();
    diagnostics.push(...warningsOf(walker));
    carried.push(...walker.carriedNames());
    const ofValues = factsOfValues(steps);
    if (walker.values && ofValues.label) {
      walker.values.unit = ofValues.unit;
      // A declared unit is what the values are converted to.
      facts.set(walker.values.name, { ...ofValues, unit: options.declaredUnit?.(walker.values.name) ?? ofValues.unit });
    }
    return walker.grid;
  };
  return { ...resultOf(readGrid, { ...options, keepRow: () => true }), carried, facts };
}
