import { sum } from 'd3-array';
import { groupBy, unique } from '../../base/collections.ts';
import { countOf } from '../../base/text.ts';
import { shownPoints, type Trace } from '../lower/xy.ts';
import type { Point } from '../points.ts';
import { fittedNames } from './fitted-names.ts';
import { BESIDE, type Manner, type Space } from './labels.ts';
import { boxOf, type Plot } from './plot.ts';
import { type Phrase, phrases } from './text.ts';

// Where x was measured, no tick says which point is which. Each gets its name, or a number that a key explains.

const NAME_WIDTH = 150;
/** Past this, even numbers would hide the points. */
const MAX_NAMED = 80;
const NAME_MANNERS: Manner[] = ['clear', 'led', 'over lines'];
const NUMBER_MANNERS: Manner[] = ['clear', 'over lines', 'led', 'far', 'farthest'];

interface Subject extends Point {
  trace: Trace;
}

export interface PointNames {
  markup: string;
  /** What the numbers stand for, in their order. */
  key: string[];
  /** Says which points go without. */
  footnote: string;
}

/** Labels as many of `subjects` as it can, and returns the rest. */
function place(
  plot: Plot,
  space: Space,
  subjects: Subject[],
  linesOf: (subject: Subject) => Phrase[],
  manners: Manner[],
) {
  let markup = '';
  let left = subjects;
  for (const manner of manners)
    left = left.filter((subject) => {
      const label = space.label(linesOf(subject), boxOf(plot, subject.trace, subject), BESIDE, manner);
      markup += label ?? '';
      return label === null;
    });
  return { markup, left };
}

/** Names the points, apart from those in `done`. */
export function pointNames(plot: Plot, done: ReadonlySet<Point['datum']>): PointNames {
  const { chart, traces, names } = plot;
  const count = sum(traces, (trace) => shownPoints(chart, trace).length);
  const all = traces.flatMap((trace) =>
    trace.bare ? [] : shownPoints(chart, trace).map((point) => ({ trace, ...point })),
  );
  // Among several fronts or panels, the lines are what is compared.
  const isAnonymous = ({ datum }: Subject): boolean =>
    datum.beaten === true || (chart.frontier === true && (traces.length > 1 || plot.viewport.panel !== undefined));
  const wanted = all.filter((subject) => !isAnonymous(subject) && !done.has(subject.datum));
  const subjects = wanted.length > MAX_NAMED ? [] : wanted;
  const unnamed = count - all.filter(({ datum }) => done.has(datum)).length - subjects.length;
  const nameOf = ({ datum }: Subject): string => names.short(datum.label);
  const width = Math.min(NAME_WIDTH, plot.width * 0.6);
  const plain = fittedNames(subjects.map(nameOf), width, 2);
  const strong = fittedNames(subjects.map(nameOf), width, 2, 'strong');
  const nameLines = (subject: Subject): Phrase[] =>
    (subject.datum.emphasis === 'accent' ? strong : plain)(nameOf(subject));

  // Numbers take their places first, which may crowd out further names.
  let numbered: Subject[] = [];
  for (;;) {
    const space = plot.space.copy();
    const key = unique(numbered.toSorted((a, b) => a.x - b.x).map(nameOf));
    const numberLines = (subject: Subject): Phrase[] =>
      phrases([{ text: `${key.indexOf(nameOf(subject)) + 1}`, style: 'strong' }], width);
    const numbers = place(plot, space, numbered, numberLines, NUMBER_MANNERS);
    const words = place(
      plot,
      space,
      subjects.filter((subject) => !numbered.includes(subject)),
      nameLines,
      NAME_MANNERS,
    );
    if (words.left.length > 0) {
      const more = [...numbered, ...words.left];
      // A few names among many numbers would only be in the way.
      numbered = more.length > subjects.length / 4 ? subjects : more;
      continue;
    }
    plot.space = space;
    const hidden = groupBy(numbers.left, nameOf);
    const whereabouts = (name: string): string =>
      hidden.has(name)
        ? ` (unmarked, at ${hidden
            .get(name)
            ?.map(({ datum }) => datum.text)
            .join(' and ')})`
        : '';
    return {
      markup: numbers.markup + words.markup,
      key: key.map((name) => name + whereabouts(name)),
      footnote:
        unnamed > 0
          ? `The table names ${unnamed === count ? 'each point' : `the other ${countOf(unnamed, 'point')}`}.`
          : '',
    };
  }
}
