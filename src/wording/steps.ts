import { singleValue } from '../analysis/data/sample.ts';
import { roughTexts } from '../analysis/display.ts';
import type { Setup } from '../analysis/history/setups.ts';
import type { Event, JudgedStep } from '../analysis/history/steps.ts';
import { timeOfRun } from '../analysis/history/timeline.ts';
import { formatFactor, formatPercent } from '../base/format.ts';
import { capitalize, listOf, shorten } from '../base/text.ts';
import { unitOf } from '../base/units.ts';
import type { Run } from '../model/dataset.ts';
import { type CellStyle, type TextRow, type TextTable, textColumn } from './table.ts';

const LONGEST_SUBJECT = 100;
const MAX_NAMED = 8;

export const MACHINE_NOTE =
  'Where nearly every benchmark steps alike, it is put down to the machine: a new runner or toolchain does that, and so does a change to code that all of them run.';

/** A run by its commit, in git's short form, else by its name. */
export function commitName({ id, meta: { commit = id } }: Run): string {
  return /^[0-9a-f]{8,}$/i.test(commit) && /[a-f]/i.test(commit) ? commit.slice(0, 7) : commit;
}

/** The commit's address, if it is one on the web. */
export const commitUrl = ({ meta: { url } }: Run): string | undefined =>
  url !== undefined && /^https?:\/\/\S+$/i.test(url) ? url : undefined;

export const commitLink = (run: Run): CellStyle => ({ href: commitUrl(run) ?? null });

export function dayOf(run: Run): string {
  const time = timeOfRun(run);
  return time === null ? '' : new Date(time).toISOString().slice(0, 10);
}

export function changeOf({ metric: { better }, before, after }: JudgedStep): 'better' | 'worse' | undefined {
  if (!better) return undefined;
  return after > before === (better === 'higher') ? 'better' : 'worse';
}

/** `1,215× slower`, `1.08× faster`, `12% higher`, `up from zero`. */
function stepSize(step: JudgedStep): string {
  const { ratio, before, after, metric } = step;
  const rises = after > before;
  if (!ratio) return `${rises ? 'up' : 'down'} ${before === 0 ? 'from' : after === 0 ? 'to' : 'through'} zero`;
  const factor = Math.max(ratio, 1 / ratio);
  const change = changeOf(step);
  const { dimension } = unitOf(metric.unit ?? '');
  const isSpeed =
    metric.better === (dimension === 'time' ? 'lower' : /^(?:rate|bandwidth)/.test(dimension) && 'higher');
  if (isSpeed) return `${formatFactor(factor)} ${change === 'better' ? 'faster' : 'slower'}`;
  return `${factor < 2 ? formatPercent(Math.abs(ratio - 1)) : formatFactor(factor)} ${rises ? 'higher' : 'lower'}`;
}

/** `1,215× slower at 18913ff`. */
export const stepWords = (step: JudgedStep): string => `${stepSize(step)} at ${commitName(step.run)}`;

/** A name with the host or recipe that it was measured on, where several take turns. */
export const onSetup = (name: string, setup: Setup): string =>
  setup.name === null ? name : `${name} on ${setup.name}`;

/** Whose step it is: a benchmark's, or the machine's. */
export const eventSubject = ({ step }: Event): string =>
  onSetup(step.scope === 'machine' ? 'Whole machine' : step.scenario.name, step.setup);

/** Says that the commit of a step need not be its cause. Empty where none went unmeasured. */
function gapWords({ since }: JudgedStep): string {
  if (!since) return '';
  return `first measured since ${[commitName(since), dayOf(since)].filter(Boolean).join(' of ')}`;
}

const withGap = (text: string, step: JudgedStep): string => (step.since ? `${text} (${gapWords(step)})` : text);

/** What stands behind an event: its two levels, or the benchmarks in which the machine's step shows. */
export function eventDetail({ step, steps }: Event): string {
  const { metric, before, after, scope } = step;
  const names = steps.map(({ scenario }) => scenario.name);
  const detail =
    scope === 'benchmark'
      ? roughTexts([before, after].map((value) => ({ metric, sample: singleValue(value) }))).join(' → ')
      : `clearest in ${listOf(names, MAX_NAMED)}`;
  return [detail, gapWords(step)].filter(Boolean).join('; ');
}

export const eventSentence = (event: Event): string => {
  const { subject } = event.step.run.meta;
  const quoted = subject ? `, "${shorten(subject, LONGEST_SUBJECT)}"` : '';
  return `${eventSubject(event)}: ${withGap(stepWords(event.step) + quoted, event.step)}.`;
};

function eventRow(event: Event): TextRow {
  const { step } = event;
  const { subject } = step.run.meta;
  const commit = [dayOf(step.run), subject && shorten(subject, LONGEST_SUBJECT)].filter(Boolean);
  return {
    cells: [eventSubject(event), capitalize(stepWords(step)), withGap(commit.join(': '), step).trim()],
    styles: [undefined, commitLink(step.run)],
  };
}

export function eventsTable(events: Event[]): TextTable {
  const rows = events.map(eventRow);
  const titles = ['Benchmark', 'Step', ...(rows.some(({ cells }) => cells[2]) ? ['Commit'] : [])];
  return {
    columns: titles.map(textColumn),
    rows: rows.map((row) => ({ ...row, cells: row.cells.slice(0, titles.length) })),
  };
}
