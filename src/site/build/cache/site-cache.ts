import type { SiteFile } from '../../site.ts';
import type { Written } from '../writer/site-writer.ts';
import { shortened } from './digest.ts';
import type { Input, ReadTracker } from './read-tracker.ts';

/** All that a file's content follows from. */
interface Recipe {
  subject: string;
  inputs: Input[];
}

/** What a build leaves for the next one into the same folder. */
export interface BuildRecord extends Written {
  recipes: Map<string, Recipe>;
}

/** Tells which files would come out as they did last time, and makes the others. */
export class SiteCache {
  readonly recipes = new Map<string, Recipe>();
  reused = 0;

  constructor(
    private readonly tracker: ReadTracker,
    private readonly earlier: Map<string, Recipe>,
    /** The files that are still in the out folder as they were written. */
    private readonly intact: Set<string>,
  ) {}

  /** A file's content, or null if the out folder has it already. */
  async contentOf(path: string, file: SiteFile): Promise<string | Uint8Array | null> {
    if (file.subject === undefined) return file.content();
    const subject = shortened(this.tracker.fingerprint(file.subject));
    const recipe = this.earlier.get(path);
    if (recipe?.subject === subject && this.intact.has(path)) {
      const inputs = recipe.inputs.map((input) => this.tracker.unchanged(input));
      if (inputs.every((input) => input !== null)) {
        this.recipes.set(path, { subject, inputs });
        this.reused++;
        return null;
      }
    }
    const [content, inputs] = await this.tracker.track(file.content);
    this.recipes.set(path, { subject, inputs });
    return content;
  }
}
