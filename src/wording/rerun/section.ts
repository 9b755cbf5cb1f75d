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
  /** Whether its table is there to look things up in, so that it may be folded and need not be cut. */
  isReference?: boolean;
}

/** The section with each table cut to the rows that `most` allows it, and a count of the rest. */
export function cutTo(section: Section, most: (table: MoodTable) => number): Section {
  const kept = section.tables.map((table) => ({ ...table, rows: table.rows.slice(0, most(table)) }));
  const count = (tables: MoodTable[]): number => tables.reduce((sum, { rows }) => sum + rows.length, 0);
  const left = count(section.tables) - count(kept);
  return {
    ...section,
    tables: kept.filter(({ rows }) => rows.length > 0),
    notes: [...section.notes, ...(left > 0 ? [`Rows left out for length: ${left}. --json has them all.`] : [])],
  };
}
