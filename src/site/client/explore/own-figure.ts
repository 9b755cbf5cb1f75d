import type { Figure } from '../../../analysis/figure.ts';
import { figureWith } from '../../../analysis/figures/build.ts';
import { panelsIn } from '../../../analysis/figures/narrow.ts';
import { everyPoint } from '../../../analysis/figures/points.ts';
import { uncapitalize } from '../../../analysis/figures/titles.ts';
import { uniqueBy } from '../../../base/collections.ts';
import { reusable } from '../../../base/reuse.ts';
import { listOf } from '../../../base/text.ts';
import type { Chosen, HeadToHead, Option } from '../../../kinds/choosing.ts';
import { kindOf } from '../../../kinds/registry.ts';
import { type Offer, readChosen, writeChosen } from './own-choices.ts';
import type { State } from './state.ts';

/** A figure whose kind lets a reader make their own, with what they have chosen. */
export interface Own extends Offer {
  noun: string;
  chosen: Chosen;
  /** Says that it is the reader's, and what they changed. Null while it is as published. */
  summary: string | null;
  /** The points that can be set head to head. */
  systems: Option[];
  headToHead: HeadToHead | null;
}

const sameOffer = reusable<Offer>();
const sameFigure = reusable<Figure>();

/** A figure with a reader's choices. It is kept until they change. */
export function asChosen(figure: Figure, chosen: Chosen): Figure {
  const { choosing } = kindOf(figure.spec);
  if (!choosing || chosen.size === 0) return figure;
  return sameFigure(figure, [JSON.stringify([...chosen])], () => {
    const made = figureWith(figure, choosing.keys(chosen, figure));
    return { ...made, panels: made.panels.filter(({ points }) => points.length > 0) };
  });
}

function summaryOf(noun: string, { lists, menus }: Offer, chosen: Chosen): string | null {
  const changes = [
    ...lists.flatMap(({ key, title, options: { length } }) => {
      const off = chosen.get(key);
      return off ? `${length - off.length} of ${length} ${uncapitalize(title)}` : [];
    }),
    ...menus.flatMap(({ key, title, options }) =>
      options.flatMap(({ name, label }) =>
        chosen.get(key)?.includes(name) ? `${uncapitalize(title)} as “${uncapitalize(label)}”` : [],
      ),
    ),
  ];
  return changes.length > 0 ? `This is your own ${noun}, not the published one: ${listOf(changes)}.` : null;
}

/** `base` as a reader has made it, and the part of `asked` that it could follow. Null if its kind offers no choices. */
export function ownFigure(
  base: Figure,
  asked: State,
): { figure: Figure; own: Own; sets: Pick<State, 'own' | 'first' | 'second'>; problems: string[] } | null {
  const { choosing } = kindOf(base.spec);
  if (!choosing) return null;
  const offer = sameOffer(base, [], () => ({ lists: choosing.lists(base), menus: choosing.menus(base) }));
  const { chosen, outdated } = readChosen(offer, asked.own);
  const figure = asChosen(base, chosen);
  const points = choosing.headToHead ? uniqueBy(figure.series.flatMap(everyPoint), ({ x }) => x) : [];
  const [first = null, other = null] = [asked.first, asked.second].map((name) => points.find(({ x }) => x === name)?.x);
  const second = other === first ? null : other;
  const details =
    first === null || second === null
      ? []
      : panelsIn(figure).flatMap((panel) => {
          const found = choosing.headToHead?.(panel, first, second);
          const caption = panel === figure ? null : panel.title;
          return found ? { ...found, tables: found.tables.map((table) => ({ ...table, caption })) } : [];
        });
  const lines = details.length > 0 ? details.flatMap((one) => one.lines) : ['No panel has both.'];
  return {
    figure,
    own: {
      ...offer,
      noun: choosing.noun,
      chosen,
      summary: summaryOf(choosing.noun, offer, chosen),
      systems: points.map(({ x, xTitle }) => ({ name: x, label: xTitle })),
      headToHead: first === null || second === null ? null : { lines, tables: details.flatMap(({ tables }) => tables) },
    },
    sets: { own: writeChosen(offer, chosen), first, second },
    problems: outdated.map(
      (title) => `The ${uncapitalize(title)} have changed since this link was made, so check which are ticked.`,
    ),
  };
}
