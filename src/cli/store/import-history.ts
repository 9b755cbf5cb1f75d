import { join } from 'node:path';
import { type Diagnostic, printable } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { suggest } from '../../base/suggest.ts';
import { countOf, listOf, quote } from '../../base/text.ts';
import { isDataJs } from '../../importers/data-js/detect.ts';
import type { DataJs } from '../../importers/data-js/read.ts';
import { DEFAULT_KEY, type Imported } from '../../importers/imported.ts';
import type { InputFile } from '../../importers/several.ts';
import { plainName } from '../init/plain-name.ts';
import { printProblems } from '../problems.ts';
import { print, progress, shownPath } from '../terminal.ts';
import { saveHistory } from './save-history.ts';
import type { StoredDataset } from './stored-dataset.ts';

/** The history in these files, if they are one. Its reader is loaded only then. */
export async function dataJsIn(inputs: InputFile[]): Promise<DataJs | null> {
  const input = inputs.find(({ bytes }) => isDataJs(bytes));
  if (!input) return null;
  if (inputs.length > 1)
    throw new UsageError(`${input.file} is a history, and no part of one run.`, 'Import it alone.');
  return (await import('../../importers/data-js/read.ts')).readDataJs(input.bytes, input.file);
}

/** The suites that `--suite` leaves. */
export function suitesOf({ suites }: DataJs, wanted: string | undefined): DataJs['suites'] {
  if (wanted === undefined) return suites;
  if (suites.has(wanted)) return new Map([...suites].filter(([name]) => name === wanted));
  throw new UsageError(`The history has no suite ${quote(wanted)}.`, suggest(wanted, [...suites.keys()], 'suites'));
}

/** The runs of a history's one suite, or of the one that is named: by `wanted`, else by the dataset's own name. */
export function runsOfSuite(history: DataJs, wanted: string | undefined, { name, spec }: StoredDataset): Imported[] {
  const [namesake, another] = [...history.suites.keys()].filter((suite) => plainName(suite) === name);
  const suites = suitesOf(history, wanted ?? (another === undefined ? namesake : undefined));
  if (suites.size > 1) {
    const fix = 'Choose one with --suite, or make a dataset of each with "perfhub init --from".';
    throw new UsageError(`The history has several suites: ${listOf([...suites.keys()].map(quote))}.`, fix);
  }
  const diagnostics: Diagnostic[] = [];
  const runs = [...suites.values()].flatMap((read) => read(spec.key ?? DEFAULT_KEY, diagnostics));
  printProblems(diagnostics, '.');
  return runs;
}

/** Adds the runs that the dataset lacks, and says what it did. */
export async function importRuns({ root, name }: StoredDataset, runs: Imported[]): Promise<void> {
  progress('Writing…');
  const { added, known, tables, described, warnings } = await saveHistory(root, name, runs);
  const shown = (files: string[]): string =>
    listOf(
      files.map((file) => shownPath(join(root, file))),
      3,
    );
  printProblems(warnings, root);
  const had = known > 0 ? ` The dataset had ${countOf(known, 'run')} of these already.` : '';
  print(
    printable(`${added > 0 ? `Added ${countOf(added, 'run')} to ${shown(tables)}.` : 'There is no new run.'}${had}`),
  );
  if (described.length > 0) print(printable(`Updated ${shown(described)}.`));
}
