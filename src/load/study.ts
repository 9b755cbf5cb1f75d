import { type Diagnostic, error, warning } from '../base/diagnostics.ts';
import { slugsOf } from '../base/slug.ts';
import { listOf, quote } from '../base/text.ts';
import { DEFAULT_KIND, kindOf } from '../kinds/registry.ts';
import { type FigureKeys, kindsTaking, type StudyFrontMatter } from '../kinds/schema.ts';
import type { FigureSpec, Study } from '../model/page.ts';
import { type KeyPath, pathKey, placeOf, type Source } from '../model/source.ts';

/** The lines of one figure's keys: its own, over the defaults', over the study's `data`. */
function figureSource(frontMatter: Source, id: string): Source {
  const lines = new Map<string, number>([['data', placeOf(frontMatter, 'data').line]]);
  for (const prefix of [pathKey(['defaults', '']), pathKey(['figures', id, ''])]) {
    for (const [key, line] of frontMatter.lines) {
      if (key.startsWith(prefix)) lines.set(key.slice(prefix.length), line);
    }
  }
  return { lines, ...placeOf(frontMatter, 'figures', id) };
}

/** A figure with the keys that its kind takes. Defaults serve figures of several kinds, so only its own must all fit. */
function figureSpecOf(
  named: Pick<FigureSpec, 'id' | 'slug' | 'source' | 'data'>,
  keys: FigureKeys,
  defaults: FigureKeys,
  diagnostics: Diagnostic[],
): FigureSpec {
  const declared = { ...defaults, ...keys };
  const kind = kindOf(declared).becomes?.({ ...declared, ...named }) ?? declared.kind;
  const name = kind ?? DEFAULT_KIND;
  const taken = Object.entries(declared).filter(([key]) => {
    const takers: string[] = kindsTaking(key);
    if (takers.includes(name)) return true;
    if (!Object.hasOwn(keys, key)) return false;
    const message = `The figure ${quote(named.id)} has ${quote(key)}, which does nothing in a figure of the kind ${name}.`;
    const fix = `Remove it, or choose a kind that takes it: ${listOf(takers.map((taker) => `"kind: ${taker}"`)).replace(' and ', ' or ')}.`;
    diagnostics.push(warning('unused-key', placeOf(named.source, key), message, fix));
    return false;
  });
  return { ...Object.fromEntries(taken), ...(kind && { kind }), ...named };
}

/** A study's figures, each with the defaults filled in. `dropped` are the keys whose values were wrong. */
export function readFigures(
  study: StudyFrontMatter,
  frontMatter: Source,
  dropped: KeyPath[],
  diagnostics: Diagnostic[],
): Pick<Study, 'figures' | 'unreadFigures'> {
  if (dropped.some(([key, id]) => key === 'defaults' || key === 'data' || (key === 'figures' && id === undefined))) {
    return { figures: [], unreadFigures: 'all' };
  }
  const unreadFigures = dropped.flatMap(([key, id]) => (key === 'figures' ? String(id) : []));
  const figures: FigureSpec[] = [];
  const slug = slugsOf([...(study.figures?.keys() ?? [])]);
  // JavaScript lists keys such as 64 and 8 in numeric order, not as they were written.
  const written = new Map([...frontMatter.lines.keys()].map((path, index) => [path, index]));
  const rankOf = (id: string): number => written.get(pathKey(['figures', id])) ?? 0;
  for (const [id, keys] of [...(study.figures ?? [])].sort(([a], [b]) => rankOf(a) - rankOf(b))) {
    if (unreadFigures.includes(id)) continue;
    const source = figureSource(frontMatter, id);
    const data = keys.data ?? study.defaults.data ?? study.data;
    if (data === undefined) {
      const fix = 'Add "data: NAME" to the front matter, for data/NAME.csv.';
      diagnostics.push(error('missing-key', source, `The figure ${quote(id)} has no "data".`, fix));
      unreadFigures.push(id);
    } else figures.push(figureSpecOf({ id, slug: slug(id), source, data }, keys, study.defaults, diagnostics));
  }
  return { figures, unreadFigures };
}
