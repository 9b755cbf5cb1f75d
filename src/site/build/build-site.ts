import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Evaluation } from '../../analysis/evaluation.ts';
import { loadHub } from '../../load/hub.ts';
import type { Hub } from '../../model/hub.ts';
import { siteContext } from '../context.ts';
import { siteOf } from '../plan.ts';
import type { Site } from '../site.ts';
import type { Address } from './address.ts';
import { type CacheFile, cacheFile, cacheFolder } from './cache/cache-file.ts';
import { ReadTracker } from './cache/read-tracker.ts';
import { type BuildRecord, SiteCache } from './cache/site-cache.ts';
import { SourceCache } from './cache/source-cache.ts';
import { standInsOf } from './cache/stand-ins.ts';
import { renderSite } from './emit-site.ts';
import { restoreFlags, tuneForData } from './engine-flags.ts';
import { MANIFEST } from './manifest.ts';
import { realPath } from './out-folder.ts';
import { routesOf } from './page-style.ts';
import { replaceFolder } from './replace-folder.ts';
import { isWorthAThread } from './threads.ts';
import { SiteWriter } from './writer/site-writer.ts';
import { ThreadedWriter } from './writer/threaded-writer.ts';

export interface BuildOptions {
  root: string;
  out: string;
  usesCache: boolean;
  onProgress(text: string): void;
}

type Writer = SiteWriter | ThreadedWriter;

const FILES_FOR_A_THREAD = 1000;

const writerFor = (files: number): Writer =>
  isWorthAThread(files, FILES_FOR_A_THREAD) ? new ThreadedWriter() : new SiteWriter();

/** Changes whenever a build ends in `out`. */
function stampOf(out: string): string {
  try {
    const { ino, mtimeMs, ctimeMs } = statSync(join(out, MANIFEST));
    return `${ino} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return '';
  }
}

/** One build of a hub: `load` it, check it, `write` its site, and in any case `close`. */
export class SiteBuild {
  readonly #sources: SourceCache;
  readonly #record: CacheFile<BuildRecord> | null;
  /** The last build, whose files are looked over while the hub is read. */
  #earlier: { recipes: BuildRecord['recipes']; stamp: string; intact: Promise<Set<string>> } | null = null;
  #writer: Writer | null = null;

  constructor(private readonly options: BuildOptions) {
    const { root, out, usesCache } = options;
    const folder = usesCache ? cacheFolder(root, out) : null;
    this.#record = folder === null ? null : cacheFile(folder, `site ${realPath(out)}`);
    const stamp = stampOf(out);
    const record = stamp === '' ? null : this.#record?.read();
    if (record) {
      const { recipes, ...written } = record;
      this.#writer = writerFor(written.digests.size);
      this.#earlier = { recipes, stamp, intact: Promise.resolve(this.#writer.survey(out, written)) };
    }
    this.#sources = new SourceCache(folder === null ? null : cacheFile(folder, `pages ${realPath(root)}`));
  }

  load(): Hub {
    try {
      return loadHub(this.options.root, undefined, undefined, this.#sources);
    } finally {
      this.#sources.close();
      tuneForData();
    }
  }

  /** Writes the site of a hub that has no errors, and returns its number of pages. */
  async write(evaluation: Evaluation, address: Address): Promise<number> {
    const { root, out } = this.options;
    const context = siteContext(evaluation, { ...address, embedded: false });
    const site = siteOf(context);
    this.#writer ??= writerFor(site.files.size);
    const tracker = this.#record && new ReadTracker(context, standInsOf(evaluation, this.#sources.tables));
    const kept = new Set<string>();
    await replaceFolder(out, { hub: root, command: 'build', base: address.base, kept }, async (folder) => {
      const fill = () => this.#fill(folder, { hub: evaluation.hub, site }, address, tracker);
      let filled = await fill();
      if (this.#earlier && this.#earlier.stamp !== stampOf(out)) {
        // Another build has ended meanwhile, so the files that were to stay may be gone.
        await this.close();
        this.#earlier = null;
        filled = await fill();
      }
      for (const path of filled) kept.add(path);
    });
    return routesOf(site).size;
  }

  async close(): Promise<void> {
    await this.#writer?.close();
    this.#writer = null;
    restoreFlags();
  }

  /** Writes into `folder` the files that `out` lacks, and returns the others. */
  async #fill(
    folder: string,
    planned: { hub: Hub; site: Site },
    address: Address,
    tracker: ReadTracker | null,
  ): Promise<Set<string>> {
    const { site } = planned;
    const { onProgress } = this.options;
    this.#writer ??= writerFor(site.files.size);
    const writer = this.#writer;
    const intact = (await this.#earlier?.intact) ?? new Set<string>();
    const cache = tracker && new SiteCache(tracker, this.#earlier?.recipes ?? new Map(), intact);
    writer.open(folder);

    let compiled = new Map<string, string>();
    // Astro takes seconds to start, so a site that has nothing to compile goes without it.
    if (site.codePages.length > 0) {
      onProgress('Compiling the pages that have code…');
      const { compileCodePages } = await import('../astro/compile.ts');
      compiled = await compileCodePages(planned, address, (path, content) => writer.write(path, content));
    }
    let made = 0;
    await renderSite(site, writer, {
      ...address,
      embedded: false,
      compiled,
      contentOf(path, file) {
        if (made++ % 50 === 0) onProgress(`Writing ${path}`);
        return cache ? cache.contentOf(path, file) : file.content();
      },
    });
    const { kept, ...written } = await writer.finish();
    // It may be saved before the files are in place, since the next build checks each of them.
    if (cache) this.#record?.write({ ...written, recipes: cache.recipes });
    if (process.env.PERFHUB_DEBUG && cache)
      console.error(
        `Reused ${cache.reused} of ${site.files.size} files, and wrote ${written.digests.size - kept.size}.`,
      );
    return kept;
  }
}
