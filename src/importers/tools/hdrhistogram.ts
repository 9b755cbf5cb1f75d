import { warning } from '../../base/diagnostics.ts';
import { addBuckets, type Bucket, fromCumulative } from '../details.ts';
import type { Results } from '../results.ts';
import { runsIn, type TextRun } from '../text-runs.ts';
import type { TextReader } from '../tool.ts';

export const SPECTRUM_HEADER = /^"?Value\W{1,3}Percentile\W{1,3}TotalCount\b/;

const ROWS = ['{value:ms} {share} {total}', '{value:ms} {share} {total} {}', '{value:ms} {share} {total} Infinity'];

/** The buckets of the spectrum that `run` starts with, taken to be in milliseconds. None if it is cut short. */
export function spectrumIn(run: TextRun, results: Results): Bucket[] {
  const table = run.below(SPECTRUM_HEADER, /^(?![\d"])/);
  const isCsv = /[,;]/.test(run.lines[0] ?? '');
  for (const [index, text] of table.lines.entries()) {
    // Java prints the decimal mark of the machine's locale, unless it is told otherwise.
    const spaced = isCsv ? text.replaceAll(text.includes(';') ? ';' : ',', ' ') : text;
    table.lines[index] = spaced.replaceAll('"', '').replaceAll(',', '.').trim();
  }
  const points: Bucket[] = [];
  let share = 0;
  for (const { values, line } of table.each(/^/, ROWS)) {
    const point: Bucket = [values.get('value') ?? Number.NaN, values.get('total') ?? Number.NaN];
    const [value = 0, total = 0] = points.at(-1) ?? [];
    if (!(point[0] >= value && point[1] >= total))
      results.damaged(line, table.lines[line - table.line] ?? '', 'its value or its count is below the one above it');
    points.push(point);
    share = values.get('share') ?? 0;
  }
  // The last row is printed twice, and may lack only its last digits.
  if (share === 1 || points.length === 0) return fromCumulative(points);
  const what = `The spectrum that starts on line ${run.line} ends here, before its slowest requests`;
  results.leaveOut(table.line + points.length - 1, what, 'Run it again, to the end.');
  return [];
}

export const reader: TextReader = {
  readText(lines, results) {
    for (const run of runsIn(lines, [SPECTRUM_HEADER], results)) {
      results.startRun({ tool: 'HdrHistogram' });
      addBuckets(results, { name: null, line: run.line }, spectrumIn(run, results));
      const message =
        'A .hgrm file does not say its unit. Its values are read as milliseconds, as most tools write them.';
      const fix = 'If they are not, scale them with a formula in the dataset: latency_s / 1000 for microseconds.';
      results.report(warning('import-assumed-unit', results.at(run.line), message, fix));
    }
  },
};
