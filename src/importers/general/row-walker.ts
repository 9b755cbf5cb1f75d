import { remember } from '../../base/collections.ts';
import { error, Problem } from '../../base/diagnostics.ts';
import { columnKey, quote } from '../../base/text.ts';
import { trimCell } from '../../tables/cells.ts';
import { Grid, type GridColumn } from '../../tables/grid.ts';
import type { JsonList, JsonMap, JsonNode } from '../../tables/json-tree.ts';
import { freeName } from '../names.ts';
import { holdsNumber } from './likely-rows.ts';
import { pathText, type Step } from './rows-path.ts';

const VALUE = 'value';
/** A list this short, of names or whole numbers, may well be a setting such as `[4, 4]`, and is kept as text. */
const SHORT_LIST = 4;
/** An object beside the path with more values than this is a report of its own, not a description of the rows. */
const MAX_CARRIED = 100;

/** Where a column's cells come from: a field of the object `depth` steps along the path, or the path itself. */
interface Source {
  name: string;
  depth: number;
  column: GridColumn;
}

type Cells = [Source, string][];

/** Something that happens in many places and is reported once. */
export interface Tally {
  line: number;
  count: number;
}

export const isSetting = ({ items }: JsonList): boolean =>
  items.length <= SHORT_LIST &&
  items.every((item) => item.kind === 'scalar' && !(holdsNumber(item) && /[.e]/i.test(item.text)));

const sizeOf = (node: JsonNode): number =>
  node.kind === 'map' ? [...node.fields.values()].reduce((size, field) => size + sizeOf(field), 0) : 1;

/** Follows a path through JSON documents, and adds a row to a grid wherever it ends. */
export class RowWalker {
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
      if (node.kind === 'map' && (isRow || sizeOf(node) <= MAX_CARRIED))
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
