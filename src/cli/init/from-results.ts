import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { type Diagnostic, error, isError, Problem, warning } from '../../base/diagnostics.ts';

import { countOf, listOf, quote } from '../../base/text.ts';
import { type AnyResults, readAnyResults } from '../../importers/as-table.ts';
import { loadReaders } from '../../importers/detect.ts';
import { DEFAULT_KEY } from '../../importers/imported.ts';
import { filesIn } from '../../site/build/manifest.ts';
import { withScratch } from '../../site/build/scratch.ts';
import { fileWriter } from '../../site/build/write-files.ts';
import type { Table } from '../../tables/table.ts';
import { claimMark } from '../../wording/claim.ts';
import { saveRun } from '../store/save-run.ts';
import { withValue, type YamlValue } from '../store/yaml-edit.ts';
import { type Roles, rolesOf } from './columns.ts';
import { draftStudy } from './draft-study.ts';
import { type Picked, pickFigures, requestTimes } from './figures.ts';
import type { HubFiles } from './hub-files.ts';

export interface Results {
  /** As typed. */
  file: string;
  bytes: Uint8Array;
  /** The dataset's name. */
  data: string;
  format?: string | undefined;
  decimal?: '.' | ',' | undefined;
}

export interface Drafted {
  files: HubFiles;
  /** What was picked, line by line. */
  report: string[];
  warnings: Diagnostic[];
}

const COLUMNS_HINT = `# A name such as time_ms gives a column's unit and direction. Otherwise declare them:
# columns:
#   time: { label: Time, unit: ms, better: lower }
`;

function read({ file, bytes, format, decimal }: Results, key?: string): AnyResults & { table: Table } {
  const set = key === undefined ? undefined : new Map([[DEFAULT_KEY, key]]);
  const { table, ...rest } = readAnyResults(bytes, { file, format, decimal, set });
  if (!table || rest.diagnostics.some(isError)) throw new Problem(...rest.diagnostics);
  return { table, ...rest };
}

/** The roles without the measures that cannot be trusted. Throws if the main one is among them. */
function trusted(roles: Roles, { file, headerLine }: Table, warnings: Diagnostic[]): Roles {
  const [main] = roles.measures;
  if (!main) {
    const fix = 'Give it a header line, and a column of numbers such as time_ms. For a tool, see --format.';
    throw new Problem(error('init-no-measure', { file, line: headerLine }, 'No column holds measurements.', fix));
  }
  if (main.problems.length > 0) throw new Problem(...main.problems);
  for (const { code, message, fix, ...place } of roles.measures.flatMap(({ problems }) => problems.slice(0, 1)))
    warnings.push(warning(code, place, `${message} The study leaves that column out.`, fix));
  return { ...roles, measures: roles.measures.filter(({ problems }) => problems.length === 0) };
}

const shownValue = (value: YamlValue): string =>
  value instanceof Map
    ? [...value].map(([name, names]) => `${name} = ${shownValue(names)}`).join(', ')
    : listOf([value].flat(), 4);

function reportOf({ key, parameters, rowCount, ignored }: Roles, { figures, scenarios, shown }: Picked): string[] {
  const naming = [...(key ? [key] : []), ...parameters].map(({ column }) => column.name);
  const by = naming.length > 0 ? `, by ${listOf(naming)}` : '';
  const areRequests = [...figures.values()].some((keys) => keys.get('kind') === 'latency');
  const rest = rowCount > scenarios ? ` The rows of a scenario are its ${areRequests ? 'requests' : 'rounds'}.` : '';
  return [
    `Found ${countOf(scenarios, 'scenario')}${by}.${rest}`,
    ...(ignored.length > 0 ? [`Taken as neither set nor measured: ${listOf(ignored)}.`] : []),
    ...[...figures].map(([id, keys]) => {
      const picks = [...keys].filter(([name]) => name !== 'title');
      return `Figure ${quote(id)}: ${picks.map(([name, value]) => `${name}: ${shownValue(value)}`).join('; ')}`;
    }),
    ...(shown < scenarios ? [`The figures show ${shown} of the scenarios. Add figures for the rest.`] : []),
  ];
}

async function draftIn(scratch: string, results: Results): Promise<Drafted> {
  const { file, bytes, data, decimal } = results;
  await loadReaders(bytes, results.format);
  let found = read(results);
  const isPlain = found.imported === null;
  let roles = rolesOf(found.table, found.imported);
  const warnings: Diagnostic[] = [];
  roles = trusted(roles, found.table, warnings);
  // A figure needs a column that names its point, so a table of bare measurements gains one.
  if (!roles.key && roles.parameters.length === 0 && requestTimes(roles, 1).length === 0) {
    found = read(results, data);
    roles = { ...roles, key: rolesOf(found.table, null).key };
  }

  const write = fileWriter(scratch);
  const extension = /^\.(?:csv|tsv|jsonl|ndjson)$/i.exec(extname(file))?.[0] ?? `.${found.format}`;
  const copy = `data/${data}${extension}`;
  const parameters = roles.parameters.map(({ column }) => column.name);
  if (isPlain) {
    const yaml = `# The columns that were set, not measured. Rows that agree in them are rounds of one scenario.\n${withValue('', ['parameters'], parameters)}`;
    write(`data/${data}.yaml`, (decimal ? withValue(yaml, ['decimal'], decimal) : yaml) + COLUMNS_HINT);
  }
  if (found.imported) {
    await saveRun(scratch, { ...found.imported, parameters }, { data, run: found.meta.date ? undefined : 'main' });
    warnings.push(...found.diagnostics);
  } else write(copy, bytes);

  const picked = pickFigures(roles, isPlain);
  const { text, claim } = draftStudy(scratch, data, picked.figures);
  const files: HubFiles = new Map([[`content/studies/${data}.mdx`, text]]);
  for (const path of [...filesIn(scratch)].sort())
    files.set(
      path,
      path.endsWith('.yaml') ? readFileSync(join(scratch, path), 'utf8') : readFileSync(join(scratch, path)),
    );
  const mark = claim && claimMark(claim);
  const report = [
    `Read ${file}: ${found.format}, ${countOf(roles.rowCount, 'row')}.`,
    ...reportOf(roles, picked),
    claim
      ? `Claim: ${claim.text}${mark ? ` (${mark})` : ''}.`
      : 'No difference stands out, so the study makes no claim yet.',
  ];
  return { files, report, warnings };
}

/** A dataset and a study for a file of results. Both are tried out first; if they do not build, it throws a Problem. */
export async function draftFrom(results: Results): Promise<Drafted> {
  try {
    return await withScratch(mkdtempSync(join(tmpdir(), 'perfhub-init-')), (scratch) => draftIn(scratch, results));
  } catch (thrown) {
    if (!(thrown instanceof Problem)) throw thrown;
    const restated = thrown.diagnostics.map((problem) => ({
      ...problem,
      // The files that were tried out are gone, and there is no dataset's YAML yet to settle a decimal mark in.
      ...(problem.file !== results.file && { file: results.file, line: 1 }),
      ...(problem.code === 'ambiguous-number' && {
        fix: 'Say which is the decimal mark: add --decimal , or --decimal . to the command.',
      }),
    }));
    throw new Problem(...restated);
  }
}
