import type { Diagnostic } from '../base/diagnostics.ts';

const MAX_REPEATS = 3;

/** Collects diagnostics, but keeps only the first few of each kind and counts the rest. */
export class Repeats {
  private readonly kinds = new Map<string, { kept: Diagnostic[]; more: number }>();

  /** `describe` is called only for those that are kept. */
  add(kind: string, describe: () => Diagnostic): void {
    const found = this.kinds.get(kind);
    if (!found) this.kinds.set(kind, { kept: [describe()], more: 0 });
    else if (found.kept.length < MAX_REPEATS) found.kept.push(describe());
    else found.more++;
  }

  list(): Diagnostic[] {
    return [...this.kinds.values()]
      .flatMap(({ kept, more }) =>
        kept.map((diagnostic, index) =>
          more > 0 && index === MAX_REPEATS - 1
            ? { ...diagnostic, message: `${diagnostic.message} The same goes for ${more} more below.` }
            : diagnostic,
        ),
      )
      .sort((a, b) => a.line - b.line);
  }
}
