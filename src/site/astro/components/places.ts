import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import type { Place } from '../../../base/diagnostics.ts';
import type { VitePlugin } from '../code-pages.ts';

// A component cannot ask Astro where its tag stands. So before a file is compiled, each tag gains a prop that says it.

const STAMP = 'data-perfhub-at';
const STAMP_PROP = new RegExp(`^${STAMP}-(\\d+)-(\\d+)$`);
/** Compiled as a prop, a stamp is in quotes. One that still follows a space fell into a string or a comment. */
const STRAY_STAMP = new RegExp(` ${STAMP}-\\d+-\\d+`, 'g');

const SOURCE = /^[^?\0]+\.(?:astro|mdx)$/;
const IMPORT = /\bimport\s*(?:\{([^}]*)\}|\*\s*as\s+(\w+))\s*from\s*["']perfhub\/components["']/g;

/** Patterns for the names that a file's imports give the components. */
const importedTags = (source: string): string[] =>
  [...source.matchAll(IMPORT)].flatMap(([, list, namespace]) =>
    list === undefined ? `${namespace}\\.\\w+` : (list.match(/\w+(?=\s*(?:,|$))/g) ?? []),
  );

/** Where an MDX file shows code. Highlighting would cut a stamp there into pieces that could not be taken out again. */
function codeRanges(source: string): [start: number, end: number][] {
  const ranges: [number, number][] = [];
  const tree = fromMarkdown(source, { extensions: [{ disable: { null: ['codeIndented', 'htmlFlow', 'htmlText'] } }] });
  visit(tree, ['code', 'inlineCode'], ({ position }) => {
    ranges.push([position?.start.offset ?? 0, position?.end.offset ?? 0]);
  });
  return ranges;
}

/** Knows the file and the line of each tag of a component in the host's sources. */
export class Places {
  readonly #files: string[] = [];

  /** Null for a file that imports no component. Every line stays where it is. */
  stamp(source: string, path: string): string | null {
    const tags = importedTags(source);
    if (tags.length === 0) return null;
    if (!this.#files.includes(path)) this.#files.push(path);
    const file = this.#files.indexOf(path);
    const code = path.endsWith('.mdx') ? codeRanges(source) : [];
    const frontMatter = /^\s*---\r?\n.*?^---/ms.exec(source);
    if (frontMatter?.index === 0) code.push([0, frontMatter[0].length]);
    return source.replace(new RegExp(`(?<!\\\\)<(?:${tags.join('|')})(?=[\\s/>])`, 'g'), (tag, at: number) =>
      code.some(([start, end]) => at >= start && at < end)
        ? tag
        : `${tag} ${STAMP}-${file}-${source.slice(0, at).split('\n').length}`,
    );
  }

  /** The place that a prop's name stands for, with the file's whole path; null if it is no stamp. */
  read(prop: string): Place | null {
    const [, index, line] = STAMP_PROP.exec(prop) ?? [];
    const file = this.#files[Number(index)];
    return file === undefined ? null : { file, line: Number(line) };
  }

  plugins(): VitePlugin[] {
    const changed = (code: string | null) => (code === null ? null : { code, map: null });
    return [
      {
        name: 'perfhub:stamp-places',
        enforce: 'pre',
        transform: { order: 'pre', handler: (code, id) => changed(SOURCE.test(id) ? this.stamp(code, id) : null) },
      },
      {
        name: 'perfhub:remove-stray-stamps',
        enforce: 'post',
        transform: (code, id) => changed(this.#files.includes(id) ? code.replace(STRAY_STAMP, '') : null),
      },
    ];
  }
}
