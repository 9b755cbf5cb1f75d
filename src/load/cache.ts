import { statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, type Diagnostic } from '../base/diagnostics.ts';
import type { PageAddress, ParsedPage } from './page.ts';

interface Entry {
  stamp: string;
  value: unknown;
  diagnostics: Diagnostic[];
}

/** Keeps what was made of each file between loads, so that a dev server reads only what changed. */
export class HubCache {
  private readonly entries = new Map<string, Entry>();

  get(path: string, stamp: string, read: () => Omit<Entry, 'stamp'>): Entry {
    const known = this.entries.get(path);
    if (known?.stamp === stamp) return known;
    const entry = { stamp, ...read() };
    this.entries.set(path, entry);
    return entry;
  }
}

/** Keeps what was made of files between builds, by their content. */
export interface SourceStore {
  /** Names the pages that will be asked for, in order. */
  expectPages(root: string, addresses: PageAddress[]): void;
  page(address: PageAddress, text: string, parse: () => ParsedPage): ParsedPage;
  /** Takes all that a table is read from. */
  noteTable(file: string, bytes: Uint8Array, settings: string): void;
}

/** One reading of a hub: where it is, and the problems found so far. */
export class Loader {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    readonly root: string,
    private readonly cache?: HubCache,
    readonly store?: SourceStore,
  ) {}

  /** What `parse` makes of a file, or null if it cannot. `settings` is whatever else the result depends on. */
  read<T>(file: string, parse: (diagnostics: Diagnostic[]) => T | null, settings = ''): T | null {
    const afresh = () => {
      const diagnostics: Diagnostic[] = [];
      return { value: attempt(diagnostics, () => parse(diagnostics)), diagnostics };
    };
    const path = join(this.root, file);
    const stats = this.cache && statSync(path, { throwIfNoEntry: false });
    const { value, diagnostics } =
      this.cache && stats
        ? this.cache.get(path, `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${settings}`, afresh)
        : afresh();
    this.diagnostics.push(...diagnostics);
    return value as T | null;
  }
}
