import { type Diagnostic, error } from '../base/diagnostics.ts';
import { slugsOf } from '../base/slug.ts';
import { quote } from '../base/text.ts';
import type { FigureSpec, Study } from '../model/page.ts';
import type { StudyFrontMatter } from '../model/schemas/front-matter.ts';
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
    } else figures.push({ id, slug: slug(id), source, ...study.defaults, ...keys, data });
  }
  return { figures, unreadFigures };
}
