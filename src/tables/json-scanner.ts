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

/** The tokens of JSON. Each method throws a JsonFault where the text is something else. */
export class JsonScanner {
  /** The position in `text`. */
  at = 0;
  protected readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** Skips white space, and returns the next character. */
  peek(): string | undefined {
    while (this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text[this.at];
  }

  expect(char: string, expected: string): void {
    if (this.peek() !== char) throw new JsonFault(this.at, expected);
    this.at++;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  protected string(expected: string): string {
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

  /** A string's text, or a number or word as it is spelt. `null` is empty. */
  protected scalar(): string {
    if (this.peek() === '"') return this.string('a value');
    const start = this.at;
    if (!this.skip(NUMBER) && !this.skip(WORD)) throw new JsonFault(start, 'a value');
    return this.text.startsWith('null', start) ? '' : this.text.slice(start, this.at);
  }

  private open(depth: number): void {
    if (depth > MAX_JSON_DEPTH) {
      throw new JsonFault(this.at, `a value nested at most ${MAX_JSON_DEPTH} deep, which is the limit`);
    }
    this.at++;
  }

  /** Goes through the object that starts here. `readValue` must consume each key's value. */
  protected eachField(depth: number, readValue: (key: string) => void): void {
    if (this.peek() !== '{') throw new JsonFault(this.at, 'an object in braces');
    this.open(depth);
    while (this.peek() !== '}') {
      const key = this.string('a key in double quotes');
      this.expect(':', 'a colon');
      readValue(key);
      if (this.peek() !== '}') this.expect(',', 'a comma or a closing brace');
    }
    this.at++;
  }

  /** Goes through the array that starts here. `readItem` must consume each item. */
  protected eachItem(depth: number, readItem: () => void): void {
    this.open(depth);
    while (this.peek() !== ']') {
      readItem();
      if (this.peek() !== ']') this.expect(',', 'a comma or a closing bracket');
    }
    this.at++;
  }
}
