import { JsonScanner } from './json-scanner.ts';

/** Reads JSON objects out of a text, each flattened into keys and cells. */
export class JsonRecordReader extends JsonScanner {
  /** Of the last record. Nested keys are joined with dots. */
  keys: string[] = [];
  cells: string[] = [];

  /** Reads the object at `at`. Throws a JsonFault if there is none. */
  read(): void {
    this.keys = [];
    this.cells = [];
    this.object('', 1);
  }

  /** `prefix` is null inside an array, which is kept whole as text. */
  private object(prefix: string | null, depth: number): void {
    this.eachField(depth, (key) => this.value(prefix === null ? null : prefix + key, depth + 1));
  }

  private value(key: string | null, depth: number): void {
    const first = this.peek();
    const start = this.at;
    if (first === '{') {
      this.object(key === null ? null : `${key}.`, depth);
      return;
    }
    let cell: string | undefined;
    if (first === '[') this.eachItem(depth, () => this.value(null, depth + 1));
    else cell = this.scalar();
    if (key === null) return;
    this.keys.push(key);
    this.cells.push(cell ?? this.text.slice(start, this.at));
  }
}
