import { groupBy } from '../../base/collections.ts';
import { labelKey } from '../../base/text.ts';
import type { Column } from '../../tables/table.ts';

/** `1.9` beside `1.10` are versions: no number is typed with a trailing zero that its neighbours lack. */
function areVersions(name: string, labels: readonly string[]): boolean {
  const fractions = labels.flatMap((label) => /^\d+\.(\d+)$/.exec(label)?.[1] ?? []);
  if (fractions.length === 0) return false;
  if (/version|release/i.test(name)) return true;
  const shortest = fractions.reduce((least, { length }) => Math.min(least, length), Number.POSITIVE_INFINITY);
  return fractions.some((digits) => digits.length > shortest && /[1-9]0+$/.test(digits));
}

/** The item that `wanted` names: as typed, else, where the names are numbers, the only one with that value. */
export function findNamed<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  wanted: string,
): Item | undefined {
  const key = labelKey(wanted.trim());
  const exact = items.find((item) => labelKey(nameOf(item)) === key);
  if (exact !== undefined || key === '' || !Number.isFinite(Number(key))) return exact;
  const equal = items.filter((item) => nameOf(item) !== '' && Number(nameOf(item)) === Number(key));
  return equal.length === 1 && !areVersions('', items.map(nameOf)) ? equal[0] : undefined;
}

/** A column read as names. Each distinct name has a code, so that a million rows compare as integers. */
export class Labels {
  readonly names: string[] = [];
  readonly codes: Int32Array;
  /** Whether the names are numbers, and so have an order and a place on an axis. */
  readonly areNumbers: boolean;
  /** By code. Made on first use, since a list for each of a million names is dear. */
  private rows: Map<number, number[]> | undefined;
  private readonly byKey = new Map<string, number>();

  constructor(
    readonly column: Pick<Column, 'name' | 'kind' | 'values' | 'problems' | 'label'>,
    rowCount: number,
  ) {
    this.codes = new Int32Array(rowCount);
    for (let row = 0; row < rowCount; row++) {
      const name = column.label(row);
      const key = labelKey(name);
      let code = this.byKey.get(key);
      if (code === undefined) {
        code = this.names.push(name) - 1;
        this.byKey.set(key, code);
      }
      this.codes[row] = code;
    }
    this.areNumbers = column.kind === 'number' && !areVersions(column.name, this.names);
  }

  nameAt(row: number): string {
    return this.names[this.codes[row] ?? -1] ?? '';
  }

  numberAt(row: number): number | null {
    const value = this.areNumbers ? this.column.values[row] : undefined;
    return value === undefined || Number.isNaN(value) ? null : value;
  }

  /** The code of a name; with `exactly`, `0.5` does not stand for `0.50`. */
  codeOf(name: string, exactly = false): number | undefined {
    const code = this.byKey.get(labelKey(name));
    if (code !== undefined || exactly || !this.areNumbers) return code;
    const equal = findNamed(this.names, (known) => known, name);
    return equal === undefined ? undefined : this.byKey.get(labelKey(equal));
  }

  rowsWith(code: number): number[] {
    this.rows ??= groupBy(this.codes.keys(), (row) => this.codes[row] ?? -1);
    return this.rows.get(code) ?? [];
  }

  /** The first of `rows` whose name is not that of the first row. */
  firstOther(rows: readonly number[]): number | undefined {
    const first = this.codes[rows[0] ?? 0];
    return rows.find((row) => this.codes[row] !== first);
  }
}
