import { converting, roughText, titleWithUnit } from '../../analysis/display.ts';
import type { Metric } from '../../analysis/figure.ts';
import { setupsIn, takeTurns } from '../../analysis/history/setups.ts';
import type { JudgedStep } from '../../analysis/history/steps.ts';
import { timeOfRun } from '../../analysis/history/timeline.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { handyUnit } from '../../base/format.ts';
import { countOf, listOf } from '../../base/text.ts';
import type { ChartEvent, Timeline, TimelineChart } from '../../charts/chart.ts';
import type { Run } from '../../model/dataset.ts';
import { changeOf, commitName, commitUrl, onSetup, stepWords } from '../../wording/steps.ts';

/** What a chart needs of a line. */
export interface Line {
  title: string;
  name: string | null;
  colour: number;
  metric: Metric;
  values: number[];
  steps: JudgedStep[];
}

interface Options {
  title: string;
  metric: Metric;
  scale: 'linear' | 'log';
  scales: 'shared' | 'free';
}

const measured = (lines: Line[], unit: string | null): number[] =>
  lines.flatMap(({ values, metric }) =>
    values.filter((value) => !Number.isNaN(value)).map(converting(metric.unit, unit)),
  );

/** The unit in which the largest of these values has at most three digits before the point. */
function unitFor(metric: Metric, lines: Line[]): string | null {
  const largest = measured(lines, metric.unit).reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return metric.display ?? (metric.unit && handyUnit(largest, metric.unit));
}

/** The machine's steps stay uncoloured, since they are no news about the code. */
function stepEvent(step: JudgedStep, x: number, name: string | null): ChartEvent {
  const [href, change] = [commitUrl(step.run), step.scope === 'machine' ? undefined : changeOf(step)];
  const whose = step.scope === 'machine' ? 'Machine' : name;
  return {
    role: 'step',
    x,
    label: `${whose ? `${whose}: ` : ''}${stepWords(step)}`,
    ...(name !== null && { series: name }),
    ...(href && { href }),
    ...(change && { change }),
  };
}

/** Each line once for every setup that measured it. `lastIndex` is that setup's latest run. */
function linesBySetup(runs: Run[], lines: Line[]): (Line & { lastIndex: number })[] {
  if (!takeTurns(runs)) return lines.map((line) => ({ ...line, lastIndex: runs.length - 1 }));
  const { all, ofRun } = setupsIn(runs);
  return lines.flatMap((line) =>
    all
      .filter(({ indexes }) => indexes.some((index) => !Number.isNaN(line.values[index])))
      .map((setup) => ({
        ...line,
        title: onSetup(line.title, setup),
        values: line.values.map((value, index) => (ofRun[index] === setup ? value : Number.NaN)),
        steps: line.steps.filter(({ run }) => ofRun[runs.indexOf(run)] === setup),
        lastIndex: setup.indexes.at(-1) as number,
      })),
  );
}

/** A small chart for each title among the lines, over these runs. Setups that take turns get one each. */
export function timelineChart(runs: Run[], given: Line[], { title, metric, scale, scales }: Options): TimelineChart {
  const lines = linesBySetup(runs, given);
  const times = runs.map(timeOfRun);
  // Runs that share a few dates would pile up on them.
  const isTimed =
    !times.includes(null) && 2 * new Set(times).size > runs.length / (takeTurns(runs) ? setupsIn(runs).all.length : 1);
  const xs = new Map(runs.map((run, index) => [run, isTimed ? (times[index] as number) : index]));
  const breaks = (takeTurns(runs) ? [] : [...setupsIn(runs).breaks]).map(
    ([index, what]): ChartEvent => ({
      role: 'break',
      x: xs.get(runs[index] as Run) ?? 0,
      label: `New ${listOf(what)}`,
    }),
  );
  const shared = scales === 'shared' ? unitFor(metric, lines) : null;
  const panels = [...groupBy(lines, (line) => line.title)].map(([heading, own]): Timeline => {
    const unit = shared ?? unitFor(metric, own);
    const latest = own.length === 1 ? measured(own, metric.unit).at(-1) : undefined;
    const isGone = own.every(({ values, lastIndex }) => Number.isNaN(values[lastIndex]));
    return {
      title: heading,
      unit: unit ?? '',
      text: latest === undefined ? '' : `${isGone ? 'was ' : ''}${roughText(metric, latest, { alwaysUnit: true })}`,
      series: own.map(({ name, colour, values, metric: { unit: from } }) => {
        const convert = converting(from, unit);
        return { name, colour, values: values.map((value) => (Number.isNaN(value) ? null : convert(value))) };
      }),
      rules: [
        ...own.flatMap(({ steps, name }) =>
          steps.map((step) => stepEvent(step, xs.get(step.run) ?? 0, own.length > 1 ? name : null)),
        ),
        ...breaks,
      ],
    };
  });
  const [unit, other] = unique(panels.map((panel) => panel.unit));
  const steps = lines.flatMap((line) => line.steps).length;
  return {
    kind: 'timelines',
    title,
    description: `${metric.label} of ${countOf(unique(given.map((line) => line.title)).length, 'benchmark')} over ${countOf(runs.length, 'run')}, with ${countOf(steps, 'lasting step')}.`,
    notes:
      breaks.length > 0
        ? ['A line breaks where the host or the recipe changed. Values across a break are not comparable.']
        : [],
    scales,
    x: isTimed ? 'time' : 'ordinal',
    runs: runs.map((run) => ({ x: xs.get(run) ?? 0, label: commitName(run) })),
    value: { title: titleWithUnit(metric.label, (other === undefined && unit) || null), scale },
    better: metric.better,
    panels,
  };
}
