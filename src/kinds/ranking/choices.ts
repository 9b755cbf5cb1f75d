import { labelOf } from '../../analysis/figures/layout.ts';
import { panelsIn } from '../../analysis/figures/narrow.ts';
import { unique } from '../../base/collections.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { Choosing, Option } from '../choosing.ts';
import { tickedKeys, tickLists } from '../shared/ticked-off.ts';
import { headToHead } from './head-to-head.ts';
import { GAP_RULES, type GapRule, type RankingKeys } from './keys.ts';
import type { RankingFigure } from './measure.ts';
import { byRank } from './words.ts';

const RULE_LABELS: Record<GapRule, string> = {
  common: 'Only tests that all have',
  skip: 'Each on its own tests',
  penalty: 'Twice the worst ratio',
};

/** In the published order. A hidden system is listed too, since it counts towards each test's best. */
function systemsOf(figure: RankingFigure): Option[] {
  const panels = panelsIn(figure);
  const hidden = new Set(panels.flatMap(({ details }) => details.hidden.map(({ x }) => x)));
  const ranked = panels.flatMap((panel) => byRank(panel).map(({ x }) => x));
  return unique([...ranked, ...panels.flatMap(({ details }) => details.results.categories)]).map((name) => ({
    name,
    label: labelOf(figure.layout, name) + (hidden.has(name) ? ' (not shown)' : ''),
  }));
}

export const rankingChoices: Choosing<RankingFigure, FigureSpec & RankingKeys> = {
  noun: 'ranking',
  lists: (figure) => tickLists(figure, systemsOf(figure)),
  menus(figure) {
    const { missing } = figure.spec;
    // Ticking off makes no new gap.
    if (!missing || panelsIn(figure).every(({ details }) => details.gaps.length === 0)) return [];
    const options = unique([missing, ...GAP_RULES]).map((name) => ({ name, label: RULE_LABELS[name] }));
    return [{ key: 'missing', title: 'Gaps', options }];
  },
  keys: (chosen, figure) => ({
    ...tickedKeys(chosen, figure),
    missing: GAP_RULES.find((rule) => chosen.get('missing')?.includes(rule)) ?? figure.spec.missing,
  }),
  headToHead,
};
