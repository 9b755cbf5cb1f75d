import type { Figure } from '../analysis/figure.ts';
import { formatPercent } from '../base/format.ts';
import { countOf, listOf } from '../base/text.ts';
import { confoundedSentence } from './confounders.ts';
import type { FigureNote } from './table.ts';

function closedLoopNote({ closedLoop, points }: Figure): FigureNote[] {
  if (!closedLoop) return [];
  const measured = points.filter(({ sample }) => sample.value !== null);
  const where =
    closedLoop.points.length >= measured.length
      ? 'On every point'
      : `On ${listOf(
          closedLoop.points.map(({ title }) => title),
          4,
        )}`;
  const text = `Closed loop. ${where}, throughput × mean latency equals the load generator's window of ${listOf(closedLoop.windows.map(String), 4)} requests in flight (Little's law). There latency follows from throughput, and is no independent evidence.`;
  return [{ kind: 'note', text }];
}

function driftNote({ drifts }: Figure): FigureNote[] {
  if (drifts.length === 0) return [];
  const trends = drifts.map(
    ({ point, change }) => `${point.title} (${change > 0 ? 'up' : 'down'} about ${formatPercent(Math.abs(change))})`,
  );
  const text = `The rounds drift steadily for ${listOf(trends, 4)}, as with warm-up or throttling. Their median then depends on how long the benchmark ran.`;
  return [{ kind: 'warning', text }];
}

function runsNote({ runDifferences }: Figure): FigureNote[] {
  if (runDifferences.length === 0) return [];
  const text = `These runs differ in ${listOf(runDifferences)}, so their absolute values are not comparable. Compare the ratios within each run.`;
  return [{ kind: 'warning', text }];
}

function confoundedNote(figure: Figure): FigureNote[] {
  const text = confoundedSentence(figure);
  return text === null ? [] : [{ kind: 'warning', text }];
}

function omittedNote({ series, spec, kind }: Figure): FigureNote[] {
  const omitted = new Set(series.flatMap((one) => one.omitted.map(({ x, facet }) => `${x}\0${facet}`))).size;
  if (omitted === 0) return [];
  const shown = `${spec.sort ?? (kind.restsOn === 'tests' ? 'best' : 'first')} ${spec.top}${spec.facet === undefined ? '' : ' of each panel'}`;
  const cut = `Only the ${shown} ${spec.top === 1 ? 'is' : 'are'} shown. ${countOf(omitted, 'more is', 'more are')} left out here, but`;
  return [
    {
      kind: 'note',
      text: `${cut} the download has all, and claims count them.`,
      inRegion: `${cut} claims count them.`,
    },
  ];
}

function pickNote({ points }: Figure): FigureNote[] {
  const counts = points.flatMap(({ picked }) => picked?.among ?? []);
  const most = counts.reduce((largest, count) => Math.max(largest, count), 0);
  if (most < 2) return [];
  const among = counts.every((count) => count === most) ? most : `up to ${most}`;
  const text = `Each value is the best of ${among} scenarios, and names the one taken. The best of many tends to have had some luck.`;
  return [{ kind: 'note', text }];
}

/** The notes that a figure of any kind may need. */
export const sharedNotes = (figure: Figure): FigureNote[] =>
  [runsNote, confoundedNote, driftNote, closedLoopNote, omittedNote, pickNote].flatMap((noteOf) => noteOf(figure));
