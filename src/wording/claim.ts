import { distinctReadings, noiseReason, readingsIn, valuesNow } from '../analysis/claims/explain.ts';
import { familyOf } from '../analysis/claims/judge.ts';
import { intervalOfRatio, ROUNDS_FOR_TEST } from '../analysis/compare.ts';
import { cellText, styleOf } from '../analysis/display.ts';
import type { Check, Claim, ClaimRecord, Dispute, Verdict } from '../analysis/evaluation.ts';
import type { Figure, Reading } from '../analysis/figure.ts';
import { uncapitalize } from '../analysis/figures/titles.ts';
import { groupBy, unique } from '../base/collections.ts';
import { capitalize, columnKey, countOf, listOf } from '../base/text.ts';
import type { Run } from '../model/dataset.ts';
import { ROUNDS_FOR_INTERVAL } from '../stats/summary.ts';
import { pointNote } from './caveats.ts';
import { intervalText, ratioRangeText } from './spread.ts';
import { numberColumn, type TextTable, textColumn } from './table.ts';

const MAX_CHECKS = 12;
const MAX_ROUNDS = 12;
const MAX_LINES = 24;

const LABELS: Record<Verdict, string> = {
  holds: 'Holds',
  unclear: 'Unclear',
  broken: 'Broken',
  unmeasured: 'Not measured',
};

type Standing = Pick<Claim, 'verdict' | 'dispute'>;

export const verdictLabel = ({ verdict, dispute }: Standing): string => (dispute ? 'Disputed' : LABELS[verdict]);

/** The verdict in whose colour a claim is shown. A disputed one is not shown as safe. */
export const shownVerdict = ({ verdict, dispute }: Standing): Verdict => (dispute ? 'unclear' : verdict);

const doubtMark = (checks: Check[]): string =>
  listOf(
    unique(checks.flatMap(({ verdict, doubt }) => (verdict === 'unclear' ? (doubt?.mark ?? 'within noise') : []))),
  ) || 'within noise';

function verdictMark({
  verdict,
  noise,
  figure,
  checks,
}: Pick<Claim, 'verdict' | 'noise' | 'figure' | 'checks'>): string | null {
  if (verdict === 'unclear') return `unclear: ${doubtMark(checks)}`;
  if (verdict !== 'holds') return LABELS[verdict].toLowerCase();
  if (noise !== 'unknown') return null;
  if (figure.kind.restsOn === 'requests') return 'single run';
  return checks.flatMap(readingsIn).some(({ sample }) => sample.n === 1) ? 'single measurements' : 'no range recorded';
}

function disputeMark({ kind, against, among }: Dispute): string {
  if (kind === 'minority') return `true of only ${among - against.length} of ${among} runs`;
  return `contradicted by ${against.length < among ? `${against.length} of ` : ''}${countOf(among, 'later run')}`;
}

/** The words that stand beside a claim; null where it clearly holds. */
export const claimMark = (claim: Omit<Claim, 'page'>): string | null =>
  [claim.dispute && disputeMark(claim.dispute), verdictMark(claim)].filter(Boolean).join('; ') || null;

const OUTCOMES: Record<Verdict, string> = {
  holds: 'That holds',
  unclear: 'The medians agree, but noise could explain it',
  broken: 'That does not hold',
  unmeasured: 'That cannot be tested',
};

/** One comparison of a claim, in a sentence for each part. */
export interface CheckWork {
  verdict: Verdict;
  required: string;
  measured: string;
  outcome: string;
}

function checkWork(check: Check): CheckWork {
  const { of, to, verdict, requirement } = check;
  const joint = verdict === 'unclear' || check.basis !== 'none' ? ':' : ', though';
  const reason = verdict === 'unmeasured' ? '' : `${joint} ${noiseReason(check)}`;
  const interval = to && verdict !== 'unmeasured' ? intervalOfRatio(of, to) : null;
  const subject = of.title.startsWith(`the ${uncapitalize(of.metric.label)} of `)
    ? capitalize(of.title)
    : `In ${uncapitalize(of.metric.label)}, ${of.title}`;
  const likely = interval ? ` The 95% interval of the ratio is ${ratioRangeText(interval)}.` : '';
  const doubt = check.doubt?.reason ?? (check.pairs && verdict === 'unclear' ? noiseReason(check) : null);
  const outcome = doubt ? `That is unclear: ${doubt}` : OUTCOMES[verdict] + reason;
  return {
    verdict,
    required: `${subject} must be ${requirement}.`,
    measured: `Measured: ${valuesNow(check)}.`,
    outcome: `${outcome}.${likely}`,
  };
}

/** How many rounds would allow more, where there are too few. */
function roundsAdvice({ figure }: Judged, readings: Reading[]): string[] {
  const fewest = readings.reduce(
    (least, { sample }) => Math.min(least, sample.rounds.length),
    Number.POSITIVE_INFINITY,
  );
  if (figure.kind.restsOn !== 'rounds' || readings.some(({ point }) => point.count) || fewest >= ROUNDS_FOR_INTERVAL)
    return [];
  const interval = `a 95% interval of the median takes ${ROUNDS_FOR_INTERVAL} rounds`;
  if (fewest >= ROUNDS_FOR_TEST) return [`${capitalize(interval)}.`];
  const lead = readings.some(({ sample }) => sample.rounds.length === 0 && sample.range)
    ? 'The data has ranges, but not the single rounds. '
    : '';
  return [`${lead}A test takes ${ROUNDS_FOR_TEST} rounds a side, and ${interval}.`];
}

function readingsTable({ kind }: Figure, readings: Reading[]): TextTable {
  const [first] = readings;
  if (!first) return { columns: [], rows: [] };
  const style = styleOf(first.metric, readings);
  const columns: [TextTable['columns'][number], (reading: Reading) => string][] = [
    [textColumn('Point'), ({ title }) => title],
    [numberColumn(style.title), (reading) => cellText(style, reading)],
    [
      numberColumn(kind.restsOn === 'rounds' ? 'Points' : capitalize(kind.restsOn)),
      ({ point }) => String(point.count ?? ''),
    ],
    [numberColumn('Rounds'), ({ point, sample }) => (point.count ? '' : String(sample.n ?? ''))],
    [numberColumn('Range'), ({ metric, sample }) => intervalText(style, metric, sample.range)],
    [numberColumn('95% interval'), ({ metric, sample }) => intervalText(style, metric, sample.interval)],
    [
      textColumn('Each round'),
      ({ metric, sample: { rounds } }) =>
        rounds.length < 2 || rounds.length > MAX_ROUNDS
          ? ''
          : rounds.map((value) => style.text(value, metric.unit)).join(', '),
    ],
  ];
  const filled = columns.filter(([, cell]) => readings.some((reading) => cell(reading) !== ''));
  return {
    columns: filled.map(([column]) => column),
    rows: readings.map((reading) => ({
      cells: filled.map(([, cell]) => cell(reading)),
      scenario: reading.point.scenario,
      note: pointNote({ loss: reading.point.loss, sample: reading.sample }),
    })),
  };
}

type Judged = Pick<Claim, 'checks' | 'figure' | 'use'>;

/** With several series, "best" could mean within one of them or among them. This says which was tested. */
function fieldSentence({ figure, checks, use: { props } }: Judged): string[] {
  const [{ of, to } = {}] = checks;
  const family = familyOf(props.is);
  if (!of || !to || of.point.series === null || (family !== 'extreme' && family !== 'top')) return [];
  if (unique(figure.series.map(({ name }) => name)).length < 2) return [];
  if (of.point.series !== to.point.series)
    return [
      `It is set against the other series ${props.of === undefined ? 'at every point' : `at ${of.point.xTitle}`}, and not against other points of its own series.`,
    ];
  const label = figure.series.find(({ name }) => name === of.point.series)?.label;
  return [
    `It is set against the other points ${props.series === undefined ? 'within each series' : `of ${label}`}, and not against other series.`,
  ];
}

/** Where not all fit, those that weaken the claim come first. */
const shownChecks = ({ checks }: Judged): Check[] =>
  checks.length > MAX_CHECKS
    ? checks.toSorted((a, b) => Number(a.verdict === 'holds') - Number(b.verdict === 'holds')).slice(0, MAX_CHECKS)
    : checks;

/** The lines of a run's file that a claim rests on; none where they are too many to list. */
export interface ClaimRows {
  run: Run;
  lines: number[];
  /** For each line, the position of the column that was read; -1 where the value was made from several. */
  columns: Map<number, number>;
}

export const claimRows = (claim: Judged): ClaimRows[] =>
  [...groupBy(distinctReadings(shownChecks(claim)), ({ point }) => point.view)].map(([view, own]) => {
    const isFew = own.reduce((sum, { point }) => sum + point.rows.length, 0) <= MAX_LINES;
    // In reverse, so that the claim's subject has the last word on a line that both sides share.
    const columns = new Map(
      (isFew ? own.toReversed() : []).flatMap(({ point, metric }) => {
        const column = view.columns.findIndex(({ name }) => columnKey(name) === columnKey(metric.name));
        return point.rows.map((row) => [view.placeOf(row).line, column] as const);
      }),
    );
    return { run: view.run, lines: [...columns.keys()].sort((a, b) => a - b), columns };
  });

export interface ClaimWork {
  /** Which points it was set against, where that could be mistaken. */
  field: string[];
  checks: CheckWork[];
  remarks: string[];
  table: TextTable;
  rows: ClaimRows[];
}

/** How a claim was tested, for a reader who wants to check. */
export function claimWork(claim: Judged): ClaimWork {
  const shown = shownChecks(claim);
  const rest = claim.checks.length - shown.length;
  const readings = distinctReadings(shown);
  return {
    field: fieldSentence(claim),
    checks: shown.map(checkWork),
    remarks: [
      ...(rest > 0
        ? [`${countOf(rest, 'more comparison')} ${rest === 1 ? 'was' : 'were'} tested in the same way.`]
        : []),
      ...roundsAdvice(claim, readings),
    ],
    table: readingsTable(claim.figure, readings),
    rows: claimRows(claim),
  };
}

/** The same as running text, where there is no room to lay it out. */
export function workSentences(claim: Judged): string[] {
  const { field, checks, remarks } = claimWork(claim);
  return [
    ...field,
    ...checks.map(({ required, measured, outcome }) => `${required} ${measured} ${outcome}`),
    ...remarks,
  ];
}

/** `Held in 3 of 3 comparable runs.` A run in which the claim is unclear does not count as one in which it held. */
export function recordLine({ verdicts, unmeasured, incomparable, isRecent }: ClaimRecord): string {
  if (verdicts.length === 0) return 'Its figure shows fixed runs, so it was tested on no others.';
  const [held = 0, unclear = 0] = ['holds', 'unclear'].map(
    (kind) => verdicts.filter(({ verdict }) => verdict === kind).length,
  );
  const broken = verdicts.filter(({ verdict }) => verdict === 'broken').map(({ run }) => run.id);
  const isFirst = !isRecent && verdicts.filter(({ isLater }) => !isLater).length <= 1;
  return [
    verdicts.length > 1 &&
      `Held in ${held} of ${isRecent ? 'the last ' : ''}${verdicts.length} comparable runs${unclear > 0 ? `, and was unclear in ${unclear}` : ''}.`,
    isFirst && 'No earlier run has tested it.',
    broken.length > 0 && `It did not hold in ${listOf(broken.toReversed(), 3)}.`,
    unmeasured > 0 && `${countOf(unmeasured, 'run')} did not measure it.`,
    incomparable > 0 &&
      `${countOf(incomparable, 'run')} with another host or recipe ${incomparable === 1 ? 'is' : 'are'} not counted.`,
  ]
    .filter(Boolean)
    .join(' ');
}
