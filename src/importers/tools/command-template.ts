import type { Pairs } from '../results.ts';

// hyperfine reports each command with its parameters filled in. This finds the command as it was typed.

export interface Command {
  text: string;
  parameters: Pairs;
}

interface Occurrence {
  start: number;
  end: number;
  name: string;
}

/** Every subset of the occurrences is tried, so their number is bounded. */
const MAX_OCCURRENCES = 10;

const characterClass = (character = ''): string =>
  /\d/.test(character) ? 'digit' : /\p{L}/u.test(character) ? 'letter' : '';

/** Where a parameter's value occurs in the text; those that are a whole word or number come first. */
function occurrencesIn({ text, parameters }: Command): { whole: Occurrence[]; partial: Occurrence[] } {
  const whole: Occurrence[] = [];
  const partial: Occurrence[] = [];
  const isEdge = (at: number): boolean =>
    characterClass(text[at]) === '' || characterClass(text[at - 1]) !== characterClass(text[at]);
  for (const [name, value] of parameters.toSorted(([, a], [, b]) => b.length - a.length)) {
    for (let start = value ? text.indexOf(value) : -1; start >= 0; start = text.indexOf(value, start + 1)) {
      const end = start + value.length;
      (isEdge(start) && isEdge(end) ? whole : partial).push({ start, end, name });
    }
  }
  return { whole, partial };
}

/** `text` with `{name}` at each occurrence that no earlier one overlaps. */
function templateOf(text: string, occurrences: readonly Occurrence[]): string {
  const kept: Occurrence[] = [];
  for (const occurrence of occurrences)
    if (kept.every(({ start, end }) => end <= occurrence.start || occurrence.end <= start)) kept.push(occurrence);
  return kept
    .sort((a, b) => b.start - a.start)
    .reduce((rest, { start, end, name }) => `${rest.slice(0, start)}{${name}}${rest.slice(end)}`, text);
}

function explains(template: string, { text, parameters }: Command): boolean {
  const values = new Map(parameters);
  return template.replace(/\{([^{}]*)\}/g, (typed, name: string) => values.get(name) ?? typed) === text;
}

/** The template that gives all of `commands`, if there is one. Of several, the one with every whole word replaced. */
function sharedTemplate(commands: readonly Command[]): string | null {
  const starts = commands.map((command) => ({ text: command.text, ...occurrencesIn(command) }));
  // The command with the fewest occurrences has the fewest that are there by chance.
  const count = ({ whole, partial }: (typeof starts)[number]): number => whole.length + partial.length;
  const { text, whole, partial } = starts.reduce((best, start) => (count(start) < count(best) ? start : best));
  const occurrences = [...whole, ...partial].slice(0, Math.max(whole.length, MAX_OCCURRENCES));
  for (let flips = 0; flips < 2 ** Math.min(occurrences.length, MAX_OCCURRENCES); flips++) {
    const chosen = occurrences.filter(
      (_, at) => at < whole.length !== (at < MAX_OCCURRENCES && (flips >> at) % 2 === 1),
    );
    const template = templateOf(text, chosen);
    if (commands.every((command) => explains(template, command))) return template;
  }
  return null;
}

/** `gzip -{level} data1.txt` for `gzip -1 data1.txt` and `gzip -2 data1.txt`; one name for each command. */
export function templatesOf(commands: readonly Command[]): Map<Command, string> {
  // Every typed command runs once with each set of values, always in the same order.
  const turns = new Map<string, number>();
  const groups = new Map<string, Command[]>();
  for (const command of commands) {
    const values = JSON.stringify(command.parameters);
    const turn = (turns.get(values) ?? 0) + 1;
    turns.set(values, turn);
    const key = JSON.stringify([turn, command.parameters.map(([name]) => name)]);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(command);
  }
  const templates = new Map<Command, string>();
  for (const group of groups.values()) {
    const shared = sharedTemplate(group);
    // With none, each was given a name of its own.
    for (const command of group)
      templates.set(command, shared ?? templateOf(command.text, occurrencesIn(command).whole));
  }
  return templates;
}
