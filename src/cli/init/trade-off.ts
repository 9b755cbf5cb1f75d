import type { Labels } from '../../analysis/data/labels.ts';
import { countOf, listOf } from '../../base/text.ts';
import type { Direction } from '../../base/units.ts';
import type { Column } from '../../tables/table.ts';
import type { Roles } from './columns.ts';
import { figureDraft, labelOf, nounOf, type Shape, scaleFor } from './figure-draft.ts';
import {
  hasWord,
  isMainKind,
  isQuality,
  isSpread,
  likelyDirection,
  measuredWord,
  namesSystems,
  namesTests,
} from './measures.ts';
import { groupsOf } from './plain-roles.ts';
import { fewest, namesIn, narrowed } from './views.ts';

// Two opposed measures over settings.

const MIN_SETTINGS = 3;
const MAX_SYSTEMS = 24;
/** Enough of a system's settings to see how the two measures go together. */
const SAMPLE = 50;
/** Kendall's τ, between the two measures' goodness, at or below which one is paid for with the other. */
const OPPOSED = -0.3;

/** Results on other work, or on another machine, cannot be compared on one front. */
const namesCircumstance = hasWord('host machine os arch platform n size length elements payload scale date version');
const namesLoad = hasWord('threads? workers? connections conns clients users concurrency vus');

const signOf = (direction: Direction | null): number => (direction === 'higher' ? 1 : direction === 'lower' ? -1 : 0);

/** From -1, where every gain in one measure is a loss in the other, to 1. Only a system's own settings are compared. */
function agreement(a: Column, b: Column, bySystem: number[][]): number {
  let [sum, pairs] = [0, 0];
  for (const rows of bySystem.map((all) => all.slice(0, SAMPLE))) {
    for (const [at, one] of rows.entries()) {
      for (const other of rows.slice(0, at)) {
        const [da = 0, db = 0] = [a, b].map(({ values }) => Math.sign((values[one] ?? 0) - (values[other] ?? 0)));
        if (Number.isNaN(da * db)) continue;
        sum += da * db;
        pairs++;
      }
    }
  }
  return (sum / (pairs || 1)) * signOf(likelyDirection(a)) * signOf(likelyDirection(b));
}

/** A front, if the scenarios at `rows` trade one measure for another. `isLoadSweep` if only the load was varied. */
export function tradeOffOf(roles: Roles, all: number[]): (Shape & { isLoadSweep: boolean }) | null {
  const varying = [...(roles.key ? [roles.key] : []), ...roles.parameters].filter(({ names }) => names.length > 1);
  const naming = fewest(varying, all);
  const isCircumstance = ({ column }: Labels): boolean =>
    (namesTests(column) || namesCircumstance(column)) && !/batch|block|window|cache|buffer|dict/i.test(column.name);
  const free = varying.filter((labels) => !isCircumstance(labels));
  const texts = free.filter(({ areNumbers, names }) => !areNumbers && names.length <= MAX_SYSTEMS);
  const systems =
    texts.find(({ column }) => namesSystems(column)) ??
    texts.find((labels) => naming.includes(labels) && naming.length > 1);
  const settings = free.filter((labels) => labels !== systems && naming.includes(labels));
  if (settings.length === 0 || (!systems && !settings.some(({ areNumbers }) => areNumbers))) return null;

  // Each system has a version of its own.
  const circumstances = varying.filter(
    (labels) => isCircumstance(labels) && (naming.includes(labels) || namesTests(labels.column)),
  );
  const [rows = []] = groupsOf(all, circumstances).sort((a, b) => b.length - a.length);
  const bySystem = groupsOf(rows, systems ? [systems] : []);
  const swept = bySystem.filter(({ length }) => length >= MIN_SETTINGS);
  const measures = roles.measures.filter((column) => !isSpread(column) && likelyDirection(column));
  const y = measures.find((column) => isMainKind(column) && !isQuality(column));
  if (!y || swept.length * 2 < bySystem.length) return null;
  const opposed = measures.filter((column) => column !== y && agreement(y, column, swept) <= OPPOSED);
  const x = opposed.find(isQuality) ?? opposed.find((column) => measuredWord(column) === 'ratio') ?? opposed[0];
  if (!x) return null;

  const where = circumstances.reduce((narrow, labels) => narrowed(narrow, labels, rows), new Map<string, string[]>());
  const elsewhere = listOf(circumstances.map(({ column }) => column.name));
  const series = systems && namesIn(systems, rows).length > 1 ? systems.column.name : undefined;
  const front = figureDraft(
    'front',
    `${labelOf(y)} against ${nounOf(x)}`,
    [
      ['kind', 'line'],
      ['x', x.name],
      ['y', y.name],
      ['series', series],
      ['frontier', true],
      ['scale', scaleFor(y, rows, 30)],
    ],
    where,
  );
  return {
    figures: [front],
    rows,
    directions: [x, y].flatMap((column) => {
      const better = likelyDirection(column);
      return better ? [[column.name, better]] : [];
    }),
    remarks:
      rows.length < all.length
        ? [`The front leaves out ${countOf(all.length - rows.length, 'scenario')} of another ${elsewhere}.`]
        : [],
    isLoadSweep: settings.every(({ column }) => namesLoad(column)),
  };
}
