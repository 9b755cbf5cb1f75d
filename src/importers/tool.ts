import type { JsonDocument } from './json.ts';
import type { Results } from './results.ts';

export interface TextReader {
  readText(lines: readonly string[], results: Results): void;
}

export interface JsonReader {
  /** Tells a report from other JSON, such as a log line. */
  owns(root: JsonDocument['root']): boolean;
  readJson(documents: readonly JsonDocument[], results: Results): void;
}

/** A reader of both forms takes the JSON, if a file has any. */
export type Reader = TextReader | JsonReader | (TextReader & JsonReader);

/** What is known of a tool before its reader is loaded. */
export interface Tool {
  /** The name that `--format` takes. */
  format: string;
  aliases?: string[];
  /** Matches the tool's readable output, and little else. */
  sign: RegExp;
  /** Where `sign` is that of its JSON: matches its console output or CSV, which is read too. */
  textSign?: RegExp;
  /** The command that makes readable output. */
  recipe: string;
  /** Matches the tool's other outputs, which are answered with the recipe. */
  unread?: RegExp;
  /** The formats whose signs its own output has too. */
  embeds?: string[];
  load(): Promise<{ reader: Reader }>;
}
