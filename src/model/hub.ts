import type { Root } from 'mdast';
import type { Diagnostic, Place } from '../base/diagnostics.ts';
import type { Dataset } from './dataset.ts';
import type { Guide, Page, Study } from './page.ts';
import type { HubConfig } from './schemas/hub.ts';
import type { Source } from './source.ts';
import type { SyncedFile } from './synced.ts';

/** A piece of inline Markdown from YAML or front matter. */
export interface Snippet {
  tree: Root;
  place: Place;
  /** Whether it describes data outside the hub, so that its links are not the hub's to check. */
  isOutside?: boolean;
}

/** A hub as it was read. What could not be read is left out, and named in `diagnostics`. */
export interface Hub {
  /** Its absolute folder. */
  root: string;
  config: HubConfig;
  configSource: Source;
  datasets: Map<string, Dataset>;
  /** Datasets whose problems are reported, so references to them stay quiet. */
  unreadDatasets: Set<string>;
  /** Every page, by `order` and then by file name. */
  pages: Page[];
  studies: Map<string, Study>;
  guides: Map<string, Guide>;
  /** The Markdown files whose regions are judged with the hub. They are no pages of its site. */
  synced: SyncedFile[];
  /** The other files under `content/`, `public/` and the manuals, as paths from the hub. All lie inside it. */
  files: Set<string>;
  /** Every text that the schemas call inline Markdown, parsed, by its text. */
  snippets: Map<string, Snippet>;
  diagnostics: Diagnostic[];
}
