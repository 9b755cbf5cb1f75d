import { groupBy } from '../../base/collections.ts';
import { type Diagnostic, error, isError, Problem, warning } from '../../base/diagnostics.ts';
import { columnKey, listOf, quote } from '../../base/text.ts';
import type { ReadResult } from '../../tables/table.ts';

/** A sheet of a workbook, or a table of a Markdown file. */
export interface Part {
  name: string | null;
  line: number;
  /** It is read only when asked for. */
  isHidden?: boolean;
  read(): ReadResult;
}

export interface Chosen extends ReadResult {
  name: string;
}

const ALL_PARTS = 'all';

/** A part that cannot be read may be the one that was meant. */
const mayHoldResults = ({ table, diagnostics }: ReadResult): boolean =>
  table?.columns.some(({ kind }) => kind === 'number') ??
  !diagnostics.some(({ code }) => ['empty-file', 'no-rows', 'no-separator'].includes(code));

/**
 * The parts that `wanted` names: by name, by number from 1, or all. Without it, the only one that holds numbers.
 * Throws a Problem that lists them where that leaves a choice.
 */
export function chooseParts(
  parts: Part[],
  wanted: string | undefined,
  file: string,
  noun: 'sheet' | 'table',
): Chosen[] {
  const numbers = new Map(parts.map((part, at) => [part, at + 1]));
  const byName = groupBy(parts, ({ name }) => name);
  const shown = (part: Part): string =>
    `${numbers.get(part)} (${[part.name && quote(part.name), noun === 'table' && `line ${part.line}`, part.isHidden && 'hidden'].filter(Boolean).join(', ')})`;
  const listed = (some: Part[]): string => listOf(some.map(shown), 20);
  const read = (part: Part): Chosen => {
    const isShared = byName.get(part.name)?.length !== 1;
    const name = part.name && !isShared ? part.name : `${part.name ?? noun} ${numbers.get(part)}`;
    return { ...part.read(), name };
  };
  const place = { file, line: parts[0]?.line ?? 1 };
  const choose = `Choose one by its name or number with --${noun}, or take them together with --${noun} ${ALL_PARTS}.`;
  const refuse = (message: string): never => {
    throw new Problem(error('several-tables', place, message, choose));
  };
  if (parts.length === 0) {
    const fix =
      noun === 'table' ? 'A table needs a header, and a rule such as |---|---| below it.' : 'Fill in a sheet.';
    throw new Problem(error('empty-file', { file, line: 1 }, `The file holds no ${noun}.`, fix));
  }

  const named = parts.filter(
    ({ name }) => wanted !== undefined && name !== null && columnKey(name) === columnKey(wanted),
  );
  if (named.length > 1) refuse(`Several ${noun}s have that name: ${listed(named)}.`);
  const part = named[0] ?? (/^\d+$/.test(wanted ?? '') ? parts[Number(wanted) - 1] : undefined);
  if (part) return [read(part)];
  if (wanted !== undefined && wanted !== ALL_PARTS)
    throw new Problem(
      error('unknown-table', place, `There is no ${noun} ${quote(wanted)}, only ${listed(parts)}.`, choose),
    );

  const results = new Map(parts.map((one) => [one, read(one)]));
  const filled = [...results].filter(([, { diagnostics }]) => !diagnostics.some(({ code }) => code === 'empty-file'));
  const fitting = filled.filter(([{ isHidden }, result]) => !isHidden && mayHoldResults(result));
  if (fitting.length > 1 && wanted === undefined) {
    refuse(`The file has several ${noun}s of results: ${listed(fitting.map(([one]) => one))}.`);
  }
  const [first] = fitting;
  if (!first && filled.length > 1) refuse(`No visible ${noun} has a column of numbers: ${listed(parts)}.`);
  if (!first) return [...(filled.length > 0 ? filled : results)].slice(0, 1).map(([, result]) => result);
  const passed = filled.filter((entry) => !fitting.includes(entry)).map(([one]) => one);
  if (passed.length > 0 && !first[1].diagnostics.some(isError)) {
    const message = `Read the ${noun} ${listed(fitting.map(([one]) => one))}. Left out, as hidden or without numbers: ${listed(passed)}.`;
    const note: Diagnostic = warning(
      'import-left-out',
      { file, line: first[0].line },
      message,
      `To choose, add --${noun}.`,
    );
    first[1].diagnostics.push(note);
  }
  return fitting.map(([, result]) => result);
}
