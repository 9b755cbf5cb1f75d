import { printable } from '../../base/diagnostics.ts';
import type { Mood, MoodTable, Section } from '../../wording/rerun/section.ts';
import type { Paint } from '../terminal.ts';

export const COLOURS = { good: 'green', doubtful: 'yellow', bad: 'red', neutral: 'dim' } as const satisfies Record<
  Mood,
  string
>;
const GAP = '  ';
/** A text column is not squeezed below this, even if the table then overflows. */
const NARROWEST = 20;

const WIDE =
  /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/gu;

/** The cells that a text takes on a terminal. */
const widthOf = (text: string): number => [...text.replace(/[\p{M}\p{Cf}]/gu, '').replace(WIDE, '..')].length;

/** Breaks at spaces only, so that a name or a path can still be copied or clicked. */
function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} ${word}`) <= width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}

function tableLines({ columns, rows, moods }: MoodTable, paint: Paint, maxWidth: number): string[] {
  const grid = [columns.map(({ title }) => title), ...rows.map(({ cells }) => cells.map(printable))];
  const widest = (at: number, partsOf: (cell: string) => string[]): number =>
    grid.flatMap((cells) => partsOf(cells[at] ?? '')).reduce((most, part) => Math.max(most, widthOf(part)), 0);
  const widths = columns.map((_, at) => widest(at, (cell) => [cell]));
  const least = columns.map((_, at) =>
    Math.max(
      NARROWEST,
      widest(at, (cell) => cell.split(' ')),
    ),
  );
  let excess = widths.reduce((sum, width) => sum + GAP.length + width, 0) - maxWidth;
  const slack = (at: number): number => Math.max(0, (widths[at] ?? 0) - (least[at] ?? 0));
  for (const at of [...widths.keys()].sort((a, b) => slack(b) - slack(a))) {
    const cut = Math.max(0, Math.min(excess, slack(at)));
    widths[at] = (widths[at] ?? 0) - cut;
    excess -= cut;
  }
  return grid.flatMap((cells, row) => {
    const wrapped = cells.map((cell, at) => wrap(cell, widths[at] ?? 0));
    const mood = moods[row - 1];
    return Array.from({ length: Math.max(...wrapped.map(({ length }) => length)) }, (_, line) => {
      const padded = wrapped.map((parts, at) => {
        const part = parts[line] ?? '';
        const padding = ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(part)));
        const shown = row === 0 ? paint('dim', part) : at === 0 && mood ? paint(COLOURS[mood], part) : part;
        return columns[at]?.numeric ? padding + shown : shown + padding;
      });
      return (GAP + padded.join(GAP)).trimEnd();
    });
  });
}

/** A comparison for a terminal that is `maxWidth` characters wide. */
export function asText(title: string, sections: Section[], paint: Paint, maxWidth: number): string {
  const blocks = sections.flatMap(({ question, answer, mood, tables, notes }) => [
    [`${paint('bold', question)} ${paint(COLOURS[mood], printable(answer))}`],
    ...tables.map((table) => tableLines(table, paint, maxWidth)),
    notes.flatMap((note) => wrap(printable(note), maxWidth - GAP.length)).map((line) => GAP + line),
  ]);
  return [[printable(title)], ...blocks]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
