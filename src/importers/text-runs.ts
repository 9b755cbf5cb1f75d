import type { Results, Values } from './results.ts';
import { templateOf } from './templates.ts';

export interface LineValues {
  values: Values;
  line: number;
}

/** The lines of one run of a tool. */
export class TextRun {
  /** Trimmed, and with one space between words. */
  readonly lines: string[] = [];
  /** The file's line on which it starts. */
  readonly line: number;
  /** Whether the file ends in its last line, which may then have lost digits. */
  isOpen = false;
  readonly #results: Results;
  readonly #whole: TextRun | undefined;

  constructor(line: number, results: Results, whole?: TextRun) {
    this.#whole = whole;
    this.line = line;
    this.#results = results;
  }

  /** The file's line on which the whole run's text ends. */
  get end(): number {
    return this.#whole?.end ?? this.line + Math.max(0, this.lines.findLastIndex(Boolean));
  }

  /** The groups of the first line that matches; none if no line does. */
  find(pattern: RegExp): (string | undefined)[] {
    return pattern.exec(this.lines.find((line) => pattern.test(line)) ?? '')?.slice(1) ?? [];
  }

  /** The part from one line up to another, as a run of its own. */
  slice(start: number, end = this.lines.length): TextRun {
    const part = new TextRun(this.line + start, this.#results, this);
    for (const line of this.lines.slice(start, end)) part.lines.push(line);
    part.isOpen = this.isOpen && end >= this.lines.length;
    return part;
  }

  /** A line's numbers. Throws a Problem if it fits no template, unless the run breaks off in it. */
  read(index: number, templates: readonly string[], decimals?: number): Values | null {
    const text = this.lines[index] ?? '';
    const values = templates.reduce<Values | null>((found, one) => found ?? templateOf(one).read(text), null);
    const endsInNumber = /\d$/.test(text) && (this.lines[index + 1] ?? '') === '' && this.line + index === this.end;
    const isWhole =
      decimals === undefined
        ? !this.isOpen || index < this.lines.length - 1
        : (/\.(\d+)$/.exec(text)?.[1]?.length ?? 0) >= decimals;
    if (values && (!endsInNumber || isWhole)) return values;
    this.unreadable(index);
    return null;
  }

  /** Throws a Problem at a line that should hold results, or only warns if the run breaks off in it. */
  unreadable(index: number): void {
    const [line, text] = [this.line + index, this.lines[index] ?? ''];
    if (line < this.end) this.#results.damaged(line, text);
    else this.#results.cutShort(Math.min(line, this.end), text);
  }

  /** The numbers of the first line with each label. `decimals` tells whether a file's last number is whole. */
  values(templates: readonly string[], decimals?: number): Values {
    const labelOf = (template: string): string => templateOf(template).label;
    return new Map(
      [...new Set(templates.map(labelOf))].flatMap((label) => {
        const index = this.lines.findIndex((line) => line.startsWith(label));
        const shapes = templates.filter((template) => labelOf(template) === label);
        return [...((index >= 0 && this.read(index, shapes, decimals)) || [])];
      }),
    );
  }

  /** The numbers of every line that `sign` matches. */
  each(sign: RegExp, templates: readonly string[], decimals?: number): LineValues[] {
    return this.lines.flatMap((text, index) => {
      const values = sign.test(text) && this.read(index, templates, decimals);
      return values ? [{ values, line: this.line + index }] : [];
    });
  }

  /** The lines below the first that `heading` matches, from the first that is not blank up to one that `end` matches. */
  below(heading: RegExp, end = /^$/): TextRun {
    const top = this.lines.findIndex((line) => heading.test(line));
    const start = top < 0 ? -1 : this.lines.findIndex((line, index) => index > top && line !== '');
    if (start < 0) return this.slice(0, 0);
    const stop = this.lines.findIndex((line, index) => index >= start && end.test(line));
    return this.slice(start, stop < 0 ? undefined : stop);
  }

  /** Whether the run has all of these. If not, it is reported as left out. */
  has(values: Values, ...columns: string[]): boolean {
    if (columns.every((column) => values.has(column))) return true;
    const what = `The run that starts on line ${this.line} ends here, before its results do`;
    this.#results.leaveOut(this.end, what, 'Run it again, to the end.');
    return false;
  }
}

/**
 * Splits a log into a tool's runs. `marks` match lines that a run prints in this order, once each but for `repeated`.
 * Any may be missing, so a run starts at each mark that cannot follow the last one.
 */
export function runsIn(
  all: readonly string[],
  marks: readonly RegExp[],
  results: Results,
  repeated?: RegExp,
): TextRun[] {
  const runs: TextRun[] = [];
  let last = marks.length;
  for (const [index, raw] of all.entries()) {
    const text = raw.replace(/\s+/g, ' ').trim();
    const mark = marks.findIndex((pattern) => pattern.test(text));
    if (mark >= 0 && (mark < last || (mark === last && marks[mark] !== repeated)))
      runs.push(new TextRun(index + 1, results));
    if (mark >= 0) last = mark;
    runs.at(-1)?.lines.push(text);
  }
  const final = runs.at(-1);
  if (final) final.isOpen = all.at(-1) !== '';
  return runs;
}

/** A whole log as one run, for a tool that prints a line or a table for each benchmark. */
export const wholeRun = (all: readonly string[], results: Results): TextRun => {
  const any = /^/;
  return runsIn(all, [any], results, any)[0] ?? new TextRun(1, results);
};
