import type { Nodes } from 'hast';
import type { Evaluation } from '../analysis/evaluation.ts';
import type { Diagnostic } from '../base/diagnostics.ts';
import type { Medium } from '../document/nodes.ts';
import type { Page } from '../model/page.ts';

export type FileContent = string | Uint8Array;

export interface ExportContext {
  evaluation: Evaluation;
  medium: Exclude<Medium, 'site'>;
  /** The routes of the pages that a generated link may lead to. */
  pages: Set<string>;
  /** The files that a page may link to, by route. Only those that one does link to are written. */
  files: Map<string, () => FileContent>;
  /** Parses the raw HTML in a page. A region holds none, and so starts without the parser. */
  parseHtml?(tree: Nodes, page: Page): Nodes;
  /** What Markdown cannot hold. */
  warnings: Diagnostic[];
}
