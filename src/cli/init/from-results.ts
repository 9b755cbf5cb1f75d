import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join, parse } from 'node:path';
import { type Diagnostic, error, Problem, warning } from '../../base/diagnostics.ts';
import type { Direction } from '../../base/units.ts';
import type { ImportOptions } from '../../importers/import.ts';
import { DEFAULT_KEY, detailDataset, type Imported, isPlainTable } from '../../importers/imported.ts';
import type { InputFile } from '../../importers/several.ts';
import { filesIn } from '../../site/build/manifest.ts';
import { withScratch } from '../../site/build/scratch.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import { withReading } from '../store/dataset-yaml.ts';
import { saveRun } from '../store/save-run.ts';
import { withValue } from '../store/yaml-edit.ts';
import type { Roles } from './columns.ts';
import { draftStudy } from './draft-study.ts';
import { type Picked, pickFigures, requestTimes } from './figures.ts';
import type { HubFiles } from './hub-files.ts';
import { likelyDirection } from './measures.ts';
import { plainName } from './plain-name.ts';
import { type Found, readResults } from './read-results.ts';
import { reportOf } from './report.ts';
import { withToolFigures } from './tool-figures.ts';
import { wideSuiteOf } from './wide-suite.ts';

export interface Results extends Pick<ImportOptions, 'format' | 'rows' | 'table' | 'decimal'> {
  /** The files of one run, named as typed, with their readers loaded. */
  inputs: InputFile[];
  /** The dataset's name. */
  data: string;
  /** Which way is better for the main measure, where its name does not say. */
  better?: Direction | undefined;
}

export interface Drafted {
  files: HubFiles;
  figures: Picked['figures'];
  /** The sentence of its claim, as MDX. */
  takeaway: string | null;
  /** Whether the results are a tool's, which say all that the dataset's YAML does. */
  describesItself: boolean;
  /** Whether only the files' names tell some scenarios apart. */
  needsFileNames: boolean;
  /** What was picked, line by line. */
  report: string[];
  warnings: Diagnostic[];
}

const PARAMETERS_HINT =
  '# The columns that were set, not measured. Rows that agree in them are rounds of one scenario.\n';
const COLUMNS_HINT = `# A name such as time_ms gives a column's unit and direction. Otherwise declare them:
# columns:
#   time: { label: Time, unit: ms, better: lower }
`;

/** The roles without the measures that cannot be trusted. Throws if the main one is among them. */
function trusted({ roles, diagnostics, table: { file, headerLine } }: Found, warnings: Diagnostic[]): Roles {
  const [main] = roles.measures;
  if (!main) {
    const failures = diagnostics.filter(({ code }) => code === 'import-failed');
    if (failures.length > 0)
      throw new Problem(...failures.map(({ message, fix, ...place }) => error('init-no-measure', place, message, fix)));
    const fix = 'Give it a header line, and a column of numbers such as time_ms. For a tool, see --format.';
    throw new Problem(error('init-no-measure', { file, line: headerLine }, 'No column holds measurements.', fix));
  }
  if (main.problems.length > 0) throw new Problem(...main.problems);
  for (const { code, message, fix, ...place } of roles.measures.flatMap(({ problems }) => problems.slice(0, 1)))
    warnings.push(warning(code, place, `${message} The study leaves that column out.`, fix));
  return { ...roles, measures: roles.measures.filter(({ problems }) => problems.length === 0) };
}

/** Readers would otherwise see "Scenario id" over a tool's names. */
function labelKey(scratch: string, data: string, { showing, details }: Imported): void {
  for (const name of [data, ...[...(details?.keys() ?? [])].map((detail) => detailDataset(data, detail))]) {
    const file = `data/${name}.yaml`;
    const yaml = existsSync(join(scratch, file)) ? readFileSync(join(scratch, file), 'utf8') : '';
    const label = showing?.areOperations ? 'Operation' : 'Benchmark';
    fileWriter(scratch)(file, withValue(yaml, ['columns', DEFAULT_KEY, 'label'], label));
  }
}

/** The file's name as it is spelt, where the dataset is named after it. */
function titleOf({ inputs: [first, second], data }: Results): string {
  const { name } = parse(first?.file ?? '');
  return !second && plainName(name) === data ? name : data;
}

/** Writes the dataset into the folder `scratch`. */
async function writeDataset(scratch: string, found: Found, { directions }: Picked, results: Results): Promise<void> {
  const { inputs, data, decimal } = results;
  const write = fileWriter(scratch);
  const parameters = found.roles.parameters.map(({ column }) => column.name);
  let yaml = isPlainTable(found) ? PARAMETERS_HINT + withValue('', ['parameters'], parameters) : '';
  if (!found.imported) yaml = withReading(decimal ? withValue(yaml, ['decimal'], decimal) : yaml, found.reading ?? {});
  const { unpivot, labels = new Map() } = found.wide ?? {};
  if (unpivot) yaml = withValue(yaml, ['unpivot'], new Map(Object.entries(unpivot)));
  if (unpivot && labels.size > 0) yaml = withValue(yaml, ['columns', unpivot.names, 'labels'], labels);
  for (const [name, better] of directions) yaml = withValue(yaml, ['columns', name, 'better'], better);
  const hasColumns = directions.size > 0 || labels.size > 0 || Boolean(found.imported?.columns.size);
  if (yaml) write(`data/${data}.yaml`, hasColumns ? yaml : yaml + COLUMNS_HINT);
  if (found.imported) {
    await saveRun(
      scratch,
      { ...found.imported, parameters },
      { data, run: found.imported.meta.date ? undefined : 'main' },
    );
    if (!isPlainTable(found)) labelKey(scratch, data, found.imported);
    return;
  }
  for (const { file, bytes } of inputs) {
    write(`data/${data}${/^\.(?:csv|tsv|jsonl|ndjson)$/i.exec(extname(file))?.[0] ?? `.${found.format}`}`, bytes);
  }
}

async function draftIn(scratch: string, results: Results): Promise<Drafted> {
  const { inputs, data, better, ...options } = results;
  let found = readResults(inputs, options);
  // A figure needs a column that names its point, so a table of bare measurements gains one.
  const { key, parameters } = found.roles;
  if (!key && parameters.length === 0 && requestTimes(trusted(found, []), 1).length === 0) {
    found = readResults(inputs, options, data);
  }
  const wide = isPlainTable(found) ? wideSuiteOf(found.roles, found.table.columns) : null;
  if (wide) {
    const long = { ...readResults(inputs, { ...options, unpivot: wide.unpivot }), wide };
    const [main] = long.roles.measures;
    // Without a direction there is no ranking, and the columns read well as they are.
    if (main && (wide.isSweep || long.roles.metrics || better || likelyDirection(main))) found = long;
  }
  // A table that is stored as it is gives its other warnings when the hub is checked.
  const warnings = found.diagnostics.filter(({ code }) => found.imported || code.startsWith('import-'));
  found = { ...found, roles: trusted(found, warnings) };

  const picked = withToolFigures(pickFigures(found, better), found, data);
  await writeDataset(scratch, found, picked, results);
  const { text, takeaway, ...outcome } = draftStudy(
    scratch,
    { data, name: titleOf(results) },
    picked.figures,
    found.showing,
  );
  const files: HubFiles = new Map([[`content/studies/${data}.mdx`, text]]);
  for (const path of filesIn(scratch).sort())
    files.set(
      path,
      path.endsWith('.yaml') ? readFileSync(join(scratch, path), 'utf8') : readFileSync(join(scratch, path)),
    );
  return {
    files,
    report: reportOf(found, picked, outcome, data),
    warnings,
    figures: picked.figures,
    takeaway,
    needsFileNames: found.fileColumn !== undefined,
    describesItself: !isPlainTable(found) && picked.directions.size === 0,
  };
}

/** A dataset and a study for the files of one run. Both are tried out first; if they do not build, it throws a Problem. */
export async function draftFrom(results: Results): Promise<Drafted> {
  const names = results.inputs.map(({ file }) => file);
  try {
    return await withScratch(mkdtempSync(join(tmpdir(), 'perfhub-init-')), (scratch) => draftIn(scratch, results));
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    const restated = thrown.diagnostics.map((problem) => ({
      ...problem,
      // The files that were tried out are gone, and there is no dataset's YAML yet to settle a decimal mark in.
      ...(!names.includes(problem.file) && { file: names[0] ?? '', line: 1 }),
      ...(problem.code === 'ambiguous-number' && {
        fix: 'Say which is the decimal mark: add --decimal , or --decimal . to the command.',
      }),
    }));
    throw new Problem(...restated);
  }
}
