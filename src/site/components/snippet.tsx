import { toString as textOf } from 'mdast-util-to-string';
import type { ComponentChildren } from 'preact';
import type { Hub } from '../../model/hub.ts';
import { usePage } from '../context.ts';
import { snippetToHast } from '../markdown/to-hast.ts';
import { Markdown } from '../markdown/to-preact.tsx';

/** Inline Markdown from YAML. */
export function Snippet({ text }: { text: string }): ComponentChildren {
  const { hub, resolve } = usePage();
  const snippet = hub.snippets.get(text);
  if (!snippet) return text;
  return <Markdown prose={snippetToHast(snippet.tree, (url) => resolve(snippet.place.file, url))} />;
}

/** The same without its markup, for metadata. */
export function snippetText(hub: Hub, text: string): string {
  const snippet = hub.snippets.get(text);
  return snippet ? textOf(snippet.tree) : text;
}
