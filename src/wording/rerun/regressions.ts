import { type Change, isRegression } from '../../analysis/rerun/changes.ts';
import { changeWords, evidenceWords, faultWords, measureLabel, valueTexts } from '../../analysis/rerun/explain.ts';
import { lostValues, type Regressions } from '../../analysis/rerun/regressions.ts';
import { capitalize, countOf, listOf } from '../../base/text.ts';
import type { Run } from '../../model/dataset.ts';
import { pointNote } from '../caveats.ts';
import { numberColumn, textColumn } from '../table.ts';
import { detectableText, machineNote } from './history.ts';
import type { Mood, MoodTable, Section } from './section.ts';

/** Worst first. */
const RESULTS: [label: string, mood: Mood][] = [
  ['Regressed', 'bad'],
  ['Worse, unconfirmed', 'doubtful'],
  ['Improved', 'good'],
  ['Better, unconfirmed', 'neutral'],
];
const rankOf = ({ way, isConfirmed }: Change): number => (way === 'worse' ? 0 : 2) + (isConfirmed ? 0 : 1);
/** A change that a history puts down to noise has been judged, and is no news. */
const isNews = ({ way, basis, isConfirmed }: Change): boolean => way !== null && (isConfirmed || basis !== 'history');
const sizeOf = ({ ratio }: Change): number => (ratio ? Math.abs(Math.log(ratio)) : Number.MAX_VALUE);

function evidence(change: Change): string {
  const limit = change.basis === 'history' && change.way === 'worse' && `limit ${detectableText(change)}`;
  return [evidenceWords(change), limit, pointNote(change.match)].filter(Boolean).join('; ');
}

function changesTable(changes: Change[]): MoodTable {
  const ranked = changes.filter(isNews).sort((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a));
  return {
    columns: [
      ...['Result', 'Scenario', 'Metric'].map(textColumn),
      ...['Baseline', 'Yours', 'Change'].map(numberColumn),
      textColumn(ranked.every(({ basis }) => basis === 'test') ? 'After Holm' : 'Evidence'),
    ],
    rows: ranked.map((change) => ({
      cells: [
        RESULTS[rankOf(change)]?.[0] ?? '',
        change.match.name,
        measureLabel(change),
        ...valueTexts(change),
        changeWords(change),
        evidence(change),
      ],
    })),
    moods: ranked.map((change) => RESULTS[rankOf(change)]?.[1] ?? 'neutral'),
  };
}

function faultsTable({ matches }: Regressions): MoodTable {
  const rows = matches.flatMap(({ name, fault }) =>
    fault ? { cells: ['Failing', name, capitalize(faultWords(fault))] } : [],
  );
  return { columns: ['Result', 'Scenario', 'What happened'].map(textColumn), rows, moods: rows.map(() => 'bad') };
}

function answerOf(regressions: Regressions): Pick<Section, 'answer' | 'mood'> {
  const { changes, matches, threshold, against, history, differences, pooled } = regressions;
  const regressed = changes.filter(isRegression).length;
  const failing = matches.filter(({ fault }) => fault).length;
  const suspect = changes.filter((change) => isNews(change) && rankOf(change) === 1).length;
  const isBlind = changes.some(({ lacksRounds }) => lacksRounds);
  const found =
    regressed > 0 ? countOf(regressed, 'regression') : `No ${isBlind || suspect > 0 ? 'confirmed ' : ''}regression`;
  const baseline = changes.some(({ basis }) => basis === 'history')
    ? `the last ${Math.min(history?.size ?? 0, history?.runs.length ?? 0)} runs`
    : against.id;
  const sentences = [
    failing > 0 && `${countOf(failing, 'scenario is', 'scenarios are')} failing.`,
    changes.length === 0
      ? `Nothing could be compared with ${against.id}.`
      : `${found} past ${threshold.text} in ${countOf(changes.length, 'comparison')} with ${baseline}.`,
    suspect > 0 && `${countOf(suspect, 'change')} for the worse ${suspect === 1 ? 'is' : 'are'} unconfirmed.`,
  ];
  const doubts = suspect + differences.length + pooled.length + lostValues(regressions).length;
  const isSure = !isBlind && changes.length > 0 && doubts === 0;
  return {
    answer: sentences.filter(Boolean).join(' '),
    mood: regressed + failing > 0 ? 'bad' : isSure ? 'good' : 'doubtful',
  };
}

function notesOf(found: Regressions, run: Run): string[] {
  const { against, added, lacking, undirected, givenOnce, changes } = found;
  const isHostInDoubt = (run.meta.host === undefined) !== (against.meta.host === undefined);
  return [
    machineNote(found),
    isHostInDoubt &&
      changes.some(isNews) &&
      'Only one of the two runs names its host. These changes mean something only if both ran on the same one.',
    added.length > 0 && `Not in ${against.id}, so not compared: ${listOf(added.map(({ name }) => name))}.`,
    lacking.length > 0 && `This run has no values for ${listOf(lacking)}.`,
    undirected.length > 0 && `Not compared, since nothing says which way is better: ${listOf(undirected)}.`,
    givenOnce.length > 0 && `Not compared, since one value stands for all the rounds: ${listOf(givenOnce)}.`,
  ].filter((note) => note !== false);
}

export const regressionsSection = (found: Regressions, run: Run): Section => ({
  question: 'What regressed?',
  ...answerOf(found),
  tables: [faultsTable(found), changesTable(found.changes)],
  notes: notesOf(found, run),
});
