import type { JsonDocument } from './json.ts';
import type { Results } from './results.ts';

interface Described {
  /** The name that `--format` takes. */
  format: string;
  aliases: string[];
  /** Matches the tool's readable output, and little else. */
  sign: RegExp;
  /** The command that makes readable output. */
  recipe: string;
  /** Matches the tool's other outputs, which are answered with the recipe. */
  unread?: RegExp;
}

export interface TextTool extends Described {
  readText(lines: readonly string[], results: Results): void;
}

export interface JsonTool extends Described {
  /** Tells a report from other JSON, such as a log line. */
  owns(root: JsonDocument['root']): boolean;
  readJson(documents: readonly JsonDocument[], results: Results): void;
}

export type Tool = TextTool | JsonTool;
