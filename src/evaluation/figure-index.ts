import type { Figure } from '../analysis/figure.ts';
import { type Diagnostic, error, type Place, Problem } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { listOf, quote } from '../base/text.ts';
import type { Hub } from '../model/hub.ts';
import type { FigureSpec, Page, Study } from '../model/page.ts';

/** Finds the figure that a component names. */
export class FigureIndex {
  constructor(
    private readonly hub: Hub,
    /** The figures that could be built. */
    private readonly figures: Map<FigureSpec, Figure>,
  ) {}

  /** Throws a Problem, and an empty one where the figure's own problems are reported already. */
  find(page: Page, name: string | undefined, place: Place): Figure {
    const own = page.kind === 'study' ? page : null;
    const candidates: [Study | null | undefined, string | undefined][] = [[own, name]];
    for (const { index } of name?.matchAll(/\//g) ?? []) {
      candidates.push([this.hub.studies.get(name?.slice(0, index) ?? ''), name?.slice(index + 1)]);
    }
    // A study with one figure can stand for it.
    if (name !== undefined) candidates.push([this.hub.studies.get(name), undefined]);

    for (const [study, id] of candidates) {
      if (!study) continue;
      const { figures, unreadFigures } = study;
      const isOnly = id === undefined && figures.length + unreadFigures.length === 1;
      const spec = figures.find((figure) => isOnly || figure.id === id);
      const figure = spec && this.figures.get(spec);
      if (figure) return figure;
      if (spec || isOnly || unreadFigures === 'all' || unreadFigures.includes(id ?? '')) throw new Problem();
    }
    throw new Problem(this.unknown(own, name, place));
  }

  private unknown(own: Study | null, name: string | undefined, place: Place): Diagnostic {
    const local = own?.figures.map(({ id }) => id) ?? [];
    const everywhere = [...this.hub.studies.values()].flatMap((study) =>
      study.figures.map(({ id }) => `${study.id}/${id}`),
    );
    if (name === undefined) {
      const fix =
        local.length > 0
          ? `Add figure="…": ${listOf(local.map(quote))}.`
          : `Add figure="study/figure", as in figure=${quote(everywhere[0] ?? 'a/b')}.`;
      return error('unknown-figure', place, 'This does not say which figure it is about.', fix);
    }
    const known = local.length > 0 && !name.includes('/') ? local : everywhere;
    const elsewhere = known === everywhere ? everywhere.find((path) => path.endsWith(`/${name}`)) : undefined;
    return error(
      'unknown-figure',
      place,
      `There is no figure ${quote(name)}.`,
      suggest(elsewhere ?? name, known, 'figures'),
    );
  }
}
