import { MAX_JSON_DEPTH } from './limits.ts';

// JSON.parse will not do here: it turns `1.10` into 1.1, keeps only the last of two equal keys, and refuses the
// NaN and Infinity that Python writes.

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORD = /true|false|null|-?(?:NaN|nan|Infinity|inf)/y;
const SIMPLE_STRING = /"[^"\\\n]*"/y;

/** Where a record stops being JSON, and what should stand there. */
export class JsonFault extends Error {
  readonly at: number;

  constructor(at: number, expected: string) {
    super(expected);
    this.at = at;
  }
}

/** Reads JSON objects out of a text, each flattened into keys and cells. */
export class JsonRecordReader {
  /** The position in `text`. */
  at = 0;
  /** Of the last record. Nested keys are joined with dots. */
  keys: string[] = [];
  cells: string[] = [];
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** Reads the object at `at`. Throws a JsonFault if there is none. */
  read(): void {
    this.keys = [];
    this.cells = [];
    this.object('', 1);
  }

  /** Skips white space, and returns the next character. */
  private peek(): string | undefined {
    while (this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text[this.at];
  }

  private expect(char: string, expected: string): void {
    if (this.peek() !== char) throw new JsonFault(this.at, expected);
    this.at++;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private string(expected: string): string {
    if (this.peek() !== '"') throw new JsonFault(this.at, expected);
    const { text, at: start } = this;
    if (this.skip(SIMPLE_STRING)) return text.slice(start + 1, this.at - 1);
    this.at++;
    while (this.at < text.length && text[this.at] !== '"' && text[this.at] !== '\n') {
      this.at += text[this.at] === '\\' ? 2 : 1;
    }
    if (text[this.at] !== '"') throw new JsonFault(this.at, 'a closing quote');
    try {
      return JSON.parse(text.slice(start, ++this.at));
    } catch {
      throw new JsonFault(start, 'a string with valid escapes');
    }
  }

  /** `prefix` is null inside an array, which is kept whole as text. */
  private object(prefix: string | null, depth: number): void {
    this.expect('{', 'an object in braces');
    while (this.peek() !== '}') {
      const key = this.string('a key in double quotes');
      this.expect(':', 'a colon');
      this.value(prefix === null ? null : prefix + key, depth);
      if (this.peek() !== '}') this.expect(',', 'a comma or a closing brace');
    }
    this.at++;
  }

  private array(depth: number): void {
    this.at++;
    while (this.peek() !== ']') {
      this.value(null, depth);
      if (this.peek() !== ']') this.expect(',', 'a comma or a closing bracket');
    }
    this.at++;
  }

  private value(key: string | null, depth: number): void {
    const first = this.peek();
    const start = this.at;
    if ((first === '{' || first === '[') && depth >= MAX_JSON_DEPTH) {
      throw new JsonFault(start, `a value nested at most ${MAX_JSON_DEPTH} deep, which is the limit`);
    }
    if (first === '{') {
      this.object(key === null ? null : `${key}.`, depth + 1);
      return;
    }
    let cell: string | undefined;
    if (first === '"') cell = this.string('a value');
    else if (first === '[') this.array(depth + 1);
    else if (!this.skip(NUMBER) && !this.skip(WORD)) throw new JsonFault(start, 'a value');
    if (key === null) return;
    this.keys.push(key);
    this.cells.push(cell ?? (this.text.startsWith('null', start) ? '' : this.text.slice(start, this.at)));
  }
}
