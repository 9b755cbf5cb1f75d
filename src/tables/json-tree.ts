import { error, Problem } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import { countLineEnds } from './decode.ts';
import { cutShort, REMARK } from './json.ts';
import { JsonFault, JsonScanner } from './json-scanner.ts';

export interface JsonScalar {
  kind: 'scalar';
  line: number;
  /** A number keeps its spelling, and `null` is empty. */
  text: string;
}

export interface JsonList {
  kind: 'list';
  line: number;
  items: JsonNode[];
}

export interface JsonMap {
  kind: 'map';
  line: number;
  fields: Map<string, JsonNode>;
}

export type JsonNode = JsonScalar | JsonList | JsonMap;

class TreeReader extends JsonScanner {
  private line = 1;
  private nextLineEnd = this.text.indexOf('\n');

  /** Only ever moves forward, so that a file of one long line is not searched again for each value. */
  private lineHere(): number {
    while (this.nextLineEnd >= 0 && this.nextLineEnd < this.at) {
      this.line++;
      this.nextLineEnd = this.text.indexOf('\n', this.nextLineEnd + 1);
    }
    return this.line;
  }

  /** Skips what may stand between two documents. False at the end of the text. */
  hasMore(): boolean {
    for (let next = this.peek(); next !== undefined; next = this.peek()) {
      REMARK.lastIndex = this.at;
      if (REMARK.test(this.text)) this.at = REMARK.lastIndex;
      else if (next === ',') this.at++;
      else return true;
    }
    return false;
  }

  value(depth: number): JsonNode {
    const first = this.peek();
    const line = this.lineHere();
    if (first === '[') {
      const items: JsonNode[] = [];
      this.eachItem(depth, () => items.push(this.value(depth + 1)));
      return { kind: 'list', line, items };
    }
    if (first !== '{' && depth === 1) throw new JsonFault(this.at, 'an object or a list');
    if (first !== '{') return { kind: 'scalar', line, text: this.scalar() };
    const fields = new Map<string, JsonNode>();
    this.eachField(depth, (key) => {
      if (fields.has(key)) throw new JsonFault(this.at, `one value for the key ${quote(key)}, which comes twice`);
      fields.set(key, this.value(depth + 1));
    });
    return { kind: 'map', line, fields };
  }
}

/** Each JSON document in a text, one at a time. Throws a Problem at the line where it stops being JSON. */
export function* jsonDocuments(text: string, file: string): Generator<JsonNode> {
  const reader = new TreeReader(`${text}\n`);
  try {
    while (reader.hasMore()) yield reader.value(1);
  } catch (fault) {
    if (!(fault instanceof JsonFault)) throw fault;
    const place = { file, line: 1 + countLineEnds(text, 0, Math.min(fault.at, text.trimEnd().length)) };
    if (text.slice(fault.at).trim() === '') throw cutShort(place);
    const found = quote(text.slice(fault.at, fault.at + 30).split('\n')[0] || 'the end of the line');
    const message = `This is not valid JSON: it needs ${fault.message}, but has ${found}.`;
    throw new Problem(error('invalid-json', place, message, 'Mend this line, and delete any text around the JSON.'));
  }
}
