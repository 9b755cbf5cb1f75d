import { columnsAt, type Mistake, type Roles } from '../../analysis/kind.ts';
import { columnKey } from '../../base/text.ts';
import type { FigureSpec } from '../../model/page.ts';
import type { KeysOf, SchemaKit } from '../kind.ts';
import { plainMistakes, plainRoles } from '../shared/plain.ts';
import type { TickedOff } from '../shared/ticked-off.ts';

export const GAP_RULES = ['common', 'skip', 'penalty'] as const;
export type GapRule = (typeof GAP_RULES)[number];

export const rankingSchema = ({ z, texts }: SchemaKit) => ({
  over: texts.describe('The column that names the tests, or a list of columns.'),
  missing: z.enum(GAP_RULES).describe('What to do where a result is missing or failed: common, skip or penalty.'),
  hide: texts.describe("Systems to leave out of the figure. They still count towards each test's best."),
});

export type RankingKeys = KeysOf<typeof rankingSchema> & TickedOff;

export function rankingRoles(spec: FigureSpec & RankingKeys): Roles {
  const roles = plainRoles(spec);
  const { over = [], hide = [] } = spec;
  return {
    ...roles,
    series: over,
    hasOwnUnits: true,
    named: [...roles.named, ...columnsAt('over', over)],
    labels: hide,
  };
}

export function rankingMistakes(spec: FigureSpec & RankingKeys): Mistake[] {
  const { over, x = [], y } = spec;
  const isWide = (y?.length ?? 0) > 1;
  return [
    ...plainMistakes(spec),
    [
      !over && y && !isWide,
      'over',
      'has no "over"',
      'Add over: the column that names the tests. Or list a column for each test as "y".',
    ],
    [over && isWide, 'over', 'has both "over" and a list as "y"', 'Keep one: each makes the tests.'],
    [
      over?.some((name) => x.some((other) => columnKey(other) === columnKey(name))),
      'over',
      'names its tests by the column that names its systems',
      'Use x for the systems, and "over" for the tests.',
    ],
  ];
}
