import type { Root } from 'mdast';
import type { Hub, Snippet } from '../model/hub.ts';
import { placeOf, type Source } from '../model/source.ts';
import { parseMarkdown } from './markdown.ts';

// Most of these texts are plain words, and a hub may have thousands.
const PLAIN = /^\p{L}[\p{L}\p{N} ,;'()-]*\.?$/u;

const parse = (text: string): Root =>
  PLAIN.test(text)
    ? { type: 'root', children: [{ type: 'paragraph', children: [{ type: 'text', value: text }] }] }
    : parseMarkdown(text);

/** Parses every text that the schemas call inline Markdown. */
export function readSnippets(hub: Omit<Hub, 'snippets'>): Map<string, Snippet> {
  const snippets = new Map<string, Snippet>();
  const add = (source: Source, texts: Record<string, string | string[] | null | undefined>): void => {
    for (const [key, value] of Object.entries(texts)) {
      for (const [index, text] of [value ?? []].flat().entries()) {
        if (!snippets.has(text)) snippets.set(text, { tree: parse(text), place: placeOf(source, key, index) });
      }
    }
  };
  add(hub.configSource, { disclaimer: hub.config.disclaimer });
  for (const { frontMatter, varied, fixed, notes } of hub.studies.values()) add(frontMatter, { varied, fixed, notes });
  for (const { source, spec, runs } of hub.datasets.values()) {
    add(source, { description: spec.description, source: spec.source });
    for (const run of runs) add(run.source ?? source, { source: run.meta.source, notes: run.meta.notes });
  }
  return snippets;
}
