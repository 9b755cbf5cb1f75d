import { type Diagnostic, isError, printable } from '../../base/diagnostics.ts';
import { shorten } from '../../base/text.ts';
import type { MoodTable, Section } from '../../wording/rerun/section.ts';

const MAX_PROBLEMS = 20;
/** GitHub refuses a comment of over 65,536 characters. This leaves room for a workflow's own lines. */
const MAX_LENGTH = 60_000;
/** No single name or sentence may use up that room, even when every character of it is escaped. */
const LONGEST_TEXT = 600;

/**
 * Text that stays text. GitHub finds mentions, issue numbers, emoji and addresses after it has undone escapes,
 * so a word joiner, which has no width, goes where it would look for them.
 */
const literal = (text: string): string =>
  printable(shorten(text, LONGEST_TEXT))
    .replace(/[\\`*[\]|$~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/@|#(?=\d)|:(?=\/\/|[\w+-]+:)|\bwww(?=\.)|\bGH-(?=\d)/gi, '$&\u2060')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** The same at the start of a line, where it could open a list or a heading. */
export const paragraph = (text: string): string => literal(text).replace(/^[#+=-]|(?<=^\d+)[.)]/, '\\$&');

export const headingFor = (outcome: string): string => `## perfhub compare ${outcome}`;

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

function problemList(problems: Diagnostic[], most: number): string[] {
  if (problems.length === 0) return [];
  const items = problems
    .toSorted((a, b) => Number(isError(b)) - Number(isError(a)))
    .slice(0, Math.min(most, MAX_PROBLEMS))
    .map(
      ({ severity, code, file, line, message, fix }) =>
        `- **${severity}** ${literal(`${code}, ${file}:${line}: ${message} ${fix}`)}`,
    );
  const more = problems.length - items.length;
  return ['### Problems', [...items, ...(more > 0 ? [`- And ${more} more.`] : [])].join('\n')];
}

function blocksOf({ question, answer, tables, notes, isReference }: Section): string[] {
  const details = [...tables.map(tableOf), ...notes.map(paragraph)];
  const folded = ['<details><summary>Each benchmark</summary>', ...details, '</details>'];
  return [`### ${question}`, paragraph(answer), ...(isReference ? folded : details)];
}

/**
 * A comparison for a pull request's comment or a job's summary. `sectionsOf` gives the sections with at most so many
 * rows in a table, and the tables are cut until the whole fits a comment.
 */
export function asMarkdown(
  outcome: string,
  title: string | null,
  sectionsOf: (most: number) => Section[],
  problems: Diagnostic[],
): string {
  for (let most = 400; ; most = Math.floor(most * 0.75)) {
    const [claims, regressions, ...rest] = sectionsOf(most);
    const leadsWithClaims = claims?.mood === 'bad' && regressions?.mood !== 'bad';
    const sections = [...(leadsWithClaims ? [claims, regressions] : [regressions, claims]), ...rest];
    const text = [
      headingFor(outcome),
      ...(title === null ? [] : [paragraph(title)]),
      ...sections.flatMap((section) => (section ? blocksOf(section) : [])),
      ...problemList(problems, most),
    ].join('\n\n');
    if (Buffer.byteLength(text) <= MAX_LENGTH || most === 0) return text;
  }
}
