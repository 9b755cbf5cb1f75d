import type { Figure } from '../analysis/figure.ts';
import { formatPercent } from '../base/format.ts';
import { listOf } from '../base/text.ts';
import { latencyNotes } from './latency/notes.ts';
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

/** What a reader must know to read a figure rightly. Each is said once, under the figure. */
export const figureNotes = (figure: Figure): FigureNote[] => [
  ...runsNote(figure),
  ...driftNote(figure),
  ...closedLoopNote(figure),
  ...(figure.latency ? latencyNotes(figure, figure.latency) : []),
];
