import { type Diagnostic, printable } from '../../base/diagnostics.ts';
import type { MoodTable, Section } from '../../wording/rerun/section.ts';

const MAX_PROBLEMS = 20;

/**
 * Text that stays text. GitHub finds mentions, issue numbers, emoji and addresses after it has undone escapes,
 * so a word joiner, which has no width, goes where it would look for them.
 */
const literal = (text: string): string =>
  printable(text)
    .replace(/[\\`*[\]|$~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/@|#(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)|\bGH-(?=\d)/gi, '$&\u2060')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** The same at the start of a line, where it could open a list or a heading. */
const paragraph = (text: string): string => literal(text).replace(/^[#+=-]|(?<=^\d+)[.)]/, '\\$&');

function tableOf({ columns, rows, moods }: MoodTable): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ title }) => title)),
    line(columns.map(({ numeric }) => (numeric ? '--:' : '---'))),
    ...rows.map(({ cells }, row) =>
      line(cells.map(literal).map((cell, at) => (at === 0 && moods[row] === 'bad' ? `**${cell}**` : cell))),
    ),
  ].join('\n');
}

function problemList(problems: Diagnostic[]): string[] {
  if (problems.length === 0) return [];
  const items = problems
    .slice(0, MAX_PROBLEMS)
    .map(
      ({ severity, code, file, line, message, fix }) =>
        `- **${severity}** ${literal(`${code}, ${file}:${line}: ${message} ${fix}`)}`,
    );
  const more = problems.length - items.length;
  return ['### Problems', [...items, ...(more > 0 ? [`- And ${more} more.`] : [])].join('\n')];
}

/** A comparison for a pull request's comment or a job's summary. */
export const asMarkdown = (fails: boolean, title: string | null, sections: Section[], problems: Diagnostic[]): string =>
  [
    `## perfhub compare ${fails ? 'failed' : 'passed'}`,
    ...(title === null ? [] : [paragraph(title)]),
    ...sections.flatMap(({ question, answer, tables, notes }) => [
      `### ${question}`,
      paragraph(answer),
      ...tables.map(tableOf),
      ...notes.map(paragraph),
    ]),
    ...problemList(problems),
  ].join('\n\n');
