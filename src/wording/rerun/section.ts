import type { TextTable } from '../table.ts';

export type Mood = 'good' | 'doubtful' | 'bad' | 'neutral';

export interface MoodTable extends TextTable {
  /** What each row's first cell means, for a colour beside its words. */
  moods: Mood[];
}

/** The answer to one question about a run, in plain text. */
export interface Section {
  question: string;
  answer: string;
  mood: Mood;
  tables: MoodTable[];
  notes: string[];
}

/** The tables that have rows, each cut to `most` of them. Bad news is never cut. */
export function fitted(tables: MoodTable[], most: number): { tables: MoodTable[]; notes: string[] } {
  const cut = tables.map((table) => {
    const length = Math.max(most, table.moods.lastIndexOf('bad') + 1);
    return { ...table, rows: table.rows.slice(0, length) };
  });
  const count = (some: MoodTable[]): number => some.reduce((sum, { rows }) => sum + rows.length, 0);
  const left = count(tables) - count(cut);
  return {
    tables: cut.filter(({ rows }) => rows.length > 0),
    notes: left > 0 ? [`Rows left out for length: ${left}. --json has them all.`] : [],
  };
}
