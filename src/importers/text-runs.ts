export interface TextRun {
  /** Trimmed, and with one space between words. */
  lines: string[];
  /** The file's line on which it starts. */
  line: number;
  /** The groups of the first line that matches; none if no line does. */
  find(pattern: RegExp): (string | undefined)[];
}

/**
 * Splits a log into a tool's runs. `marks` match lines that a run prints once each, in this order. Any may be
 * missing, so a run starts at each mark that cannot follow the last one.
 */
export function runsIn(all: readonly string[], marks: readonly RegExp[]): TextRun[] {
  const runs: TextRun[] = [];
  let last = marks.length;
  for (const [index, raw] of all.entries()) {
    const text = raw.replace(/\s+/g, ' ').trim();
    const mark = marks.findIndex((pattern) => pattern.test(text));
    if (mark >= 0 && mark <= last) {
      const lines: string[] = [];
      const find: TextRun['find'] = (pattern) =>
        pattern.exec(lines.find((line) => pattern.test(line)) ?? '')?.slice(1) ?? [];
      runs.push({ lines, line: index + 1, find });
    }
    if (mark >= 0) last = mark;
    runs.at(-1)?.lines.push(text);
  }
  return runs;
}
