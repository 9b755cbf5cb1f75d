import type { Judged } from '../../analysis/claims/claim.ts';
import { readingsIn, valuesNow } from '../../analysis/claims/explain.ts';
import { compare } from '../../analysis/compare.ts';
import { roughTexts } from '../../analysis/display.ts';
import type { Check } from '../../analysis/evaluation.ts';
import type { Comparison, Figure } from '../../analysis/figure.ts';
import { type Again, type Conclusions, hasEmptyPoint, isRefuted } from '../../analysis/rerun/conclusions.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { formatRatio } from '../../base/format.ts';
import { countOf, listOf } from '../../base/text.ts';
import { claimCaveat, pointNote } from '../caveats.ts';
import { claimMark } from '../claim.ts';
import { numberColumn, textColumn } from '../table.ts';
import type { Mood, MoodTable, Section } from './section.ts';

/** Worst first. */
const OUTCOMES = [
  { label: 'Broken', mood: 'bad', counted: 'broken' },
  { label: 'Broken within noise', mood: 'doubtful', counted: 'broken within noise' },
  { label: 'Not measured', mood: 'doubtful', counted: 'not measured' },
  { label: 'Unclear', mood: 'doubtful', counted: 'unclear' },
  { label: 'Holds', mood: 'good', counted: 'holding' },
  { label: 'Skipped', mood: 'neutral', counted: 'skipped' },
] as const satisfies { label: string; mood: Mood; counted: string }[];
const [BROKEN, BROKEN_IN_NOISE, NOT_MEASURED, UNCLEAR, HOLDS, SKIPPED] = OUTCOMES;
type Outcome = (typeof OUTCOMES)[number];

/** A claim is skipped where the run lacks its rows or its column, and not measured where they are there and empty. */
function outcomeOf(claim: Judged): Outcome {
  if (claim.verdict === 'broken') return isRefuted(claim) ? BROKEN : BROKEN_IN_NOISE;
  if (claim.verdict !== 'unmeasured') return claim.verdict === 'holds' ? HOLDS : UNCLEAR;
  return hasEmptyPoint(claim) || claim.checks.length === 0 ? NOT_MEASURED : SKIPPED;
}

const NONE = '–';
const ratioText = ({ ratio }: Pick<Comparison, 'ratio'>): string => (ratio === null ? NONE : formatRatio(ratio));

function checkText(check: Check | undefined): string {
  if (!check || check.verdict === 'unmeasured') return NONE;
  return check.to ? ratioText(compare(check.of, check.to)) : roughTexts([check.of]).join('');
}

/** Of a claim's comparisons, the one that decides. */
const decidingCheck = ({ checks, verdict, noise }: Judged): Check | undefined =>
  checks.find((check) => check.verdict === verdict && check.noise === noise) ??
  checks.find((check) => check.verdict === verdict);

const sidesOf = (check: Check): string =>
  readingsIn(check)
    .map(({ title }) => title)
    .join(' / ');

const shortfall = (check: Check): string => `${check.of.title} must be ${check.requirement}, but ${valuesNow(check)}`;

/** The verdict on a figure that a reader has made their own, as in `broken, as a must be lower than b, but …`. */
export function chosenVerdict(claim: Judged): string {
  const check = decidingCheck(claim);
  if (claim.verdict === 'unmeasured') return 'cannot be judged';
  if (claim.verdict === 'broken' && check) return `${outcomeOf(claim).counted}, as ${shortfall(check)}`;
  return claimMark(claim) ?? 'holds';
}

/** Whether a claim keeps its published numbers. With the reader's in it, a broken sentence might well be true. */
export const staysAsPublished = ({ verdict }: Judged): boolean => verdict === 'broken' || verdict === 'unmeasured';

function claimCells({ published, now }: Again<Judged>, withPlace: boolean): string[] {
  const check = decidingCheck(now);
  const isOneCheck = published.checks.length === 1 && now.checks.length === 1;
  const before = published.checks.find((one) => check && (isOneCheck || sidesOf(one) === sidesOf(check)));
  const isJudged = now.verdict !== 'unmeasured';
  const { text } = staysAsPublished(now) ? published : now;
  const remarks = [
    isJudged && text !== now.text && 'as published',
    check && now.verdict === 'broken' ? shortfall(check) : isJudged && check && now.checks.length > 1 && sidesOf(check),
    isJudged && now.noise === 'unknown' && claimMark({ ...now, verdict: 'holds' }),
    claimCaveat({ ...now, quotes: [] }),
    withPlace && `${now.use.place.file}:${now.use.place.line}`,
  ].filter(Boolean);
  return [
    outcomeOf(now).label,
    checkText(isJudged || now.checks.length === 1 ? before : undefined),
    checkText(check),
    `${text}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`,
  ];
}

/** Each claim's verdict, worst first, with the ratio or the value that it turns on. */
export function claimsTable(claims: Again<Judged>[], withPlaces: boolean): MoodTable {
  const rank = ({ now }: Again<Judged>): number => OUTCOMES.indexOf(outcomeOf(now));
  const ranked = claims.toSorted((a, b) => rank(a) - rank(b));
  return {
    columns: [textColumn('Verdict'), numberColumn('Published'), numberColumn('Yours'), textColumn('Claim')],
    rows: ranked.map((claim) => ({ cells: claimCells(claim, withPlaces) })),
    moods: ranked.map(({ now }) => outcomeOf(now).mood),
  };
}

const NOISE = { clear: 'clear of noise', unclear: 'within noise', unknown: 'noise unknown' };

/** Each point against its baseline, as published and in the run. */
export function ratiosTable(figures: Again<Figure>[], withFigures: boolean): MoodTable {
  const rows = figures.flatMap(({ published, now }) => {
    const nameOf = ({ of, to }: Comparison): string => `${of.title} / ${to.title}`;
    const before = new Map(published.comparisons.map((comparison) => [nameOf(comparison), comparison]));
    return now.comparisons
      .filter(({ of, to }) => of.sample.value !== null && to.sample.value !== null)
      .map((comparison) => {
        const { of, to, noise } = comparison;
        const losses = unique([of.point, to.point]).flatMap((point) => {
          const note = pointNote(point);
          return note ? `${point.title}: ${note}` : [];
        });
        return {
          cells: [
            ...(withFigures ? [`${now.study.id}/${now.spec.id}`] : []),
            nameOf(comparison),
            ratioText(before.get(nameOf(comparison)) ?? { ratio: null }),
            ratioText(comparison),
            [NOISE[noise], ...losses].join('; '),
          ],
        };
      });
  });
  return {
    columns: [
      ...(withFigures ? [textColumn('Figure')] : []),
      textColumn('Ratio'),
      numberColumn('Published'),
      numberColumn('Yours'),
      textColumn('In your run'),
    ],
    rows,
    moods: [],
  };
}

/** `Of 4 claims: 1 broken and 3 holding.` */
export function conclusionsAnswer({ claims, pinned }: Conclusions): Pick<Section, 'answer' | 'mood' | 'notes'> {
  const groups = groupBy(claims, ({ now }) => outcomeOf(now));
  const found = OUTCOMES.filter((outcome) => groups.has(outcome));
  const counts = found.map((outcome) => `${groups.get(outcome)?.length} ${outcome.counted}`);
  const isAll = found.length === 1 && groups.has(HOLDS);
  const all = ['The claim holds.', 'Both claims hold.'][claims.length - 1] ?? `All ${claims.length} claims hold.`;
  const qualified = claims.filter(({ now }) => now.verdict === 'holds' && claimCaveat({ ...now, quotes: [] })).length;
  const caveats = ['', ' Mind the caveat.'][qualified] ?? ' Mind the caveats.';
  const answer = isAll ? all : `Of ${countOf(claims.length, 'claim')}: ${listOf(counts)}.`;
  const mood = found[0]?.mood ?? 'neutral';
  const fixed = `Not judged again: ${countOf(pinned.length, 'claim')} on figures that show fixed runs.`;
  return {
    answer: claims.length === 0 ? 'There is no claim to judge.' : answer + caveats,
    mood: mood === 'good' && qualified > 0 ? 'doubtful' : mood,
    notes: pinned.length > 0 ? [fixed] : [],
  };
}
