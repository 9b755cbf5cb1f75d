import { type Diagnostic, error, Problem, warning } from '../base/diagnostics.ts';
import { countOf, listOf, quote } from '../base/text.ts';
import { findMergeMarker } from '../tables/decode.ts';
import { holdsOutput } from './detect.ts';
import type { Imported } from './imported.ts';
import { findJson } from './json.ts';
import { layOut, type Naming } from './lay-out.ts';
import { readerOf } from './readers.ts';
import { Results } from './results.ts';
import type { JsonReader, Tool } from './tool.ts';
import { TOOLS } from './tools/all.ts';

function readReports(tool: Tool, reader: JsonReader, text: string, results: Results): void {
  const { documents, broken } = findJson(text);
  const reports = documents.filter(({ root }) => reader.owns(root));
  // A report that is cut short can swallow the next, so nothing of such a file is trusted.
  const damaged = broken.find((part) => tool.sign.test(part.text));
  if (damaged) {
    const message = `The ${tool.format} report that starts here is cut short, or is not valid JSON.`;
    const fix = `Remove it, or run \`${tool.recipe}\` again and let it finish.`;
    throw new Problem(error('import-broken-json', results.at(damaged.line), message, fix));
  }
  for (const { strayLines } of reports) {
    const [first] = strayLines;
    if (first === undefined) continue;
    const what = `Text inside the JSON, on ${countOf(strayLines.length, 'line')} from line ${first}, is no part of the report`;
    results.leaveOut(first, what, `To keep other output out of it, run \`${tool.recipe}\`.`);
  }
  reader.readJson(reports, results);
}

function warnOfMixtures(tool: Tool, text: string, results: Results): void {
  for (const { format } of TOOLS.filter((other) => other !== tool && holdsOutput(other, text))) {
    results.leaveOut(1, `Output of ${format} is in this file too`, `Import it with --format ${format}.`);
  }
  for (const field of ['host', 'cpu', 'commit'] as const) {
    const values = [...new Set(results.metas.flatMap((meta) => meta[field] || []))];
    if (values.length < 2) continue;
    const message = `The runs in this file differ in their ${field} (${listOf(values.map(quote), 4)}), yet count as one run.`;
    results.report(warning('import-mixed-runs', results.at(1), message, 'Import each into a run of its own.'));
  }
}

/** One tool's results in `text`. Throws a Problem if there are none. */
export function readTool(tool: Tool, text: string, file: string, naming: Naming, diagnostics: Diagnostic[]): Imported {
  const conflict = findMergeMarker(text, file);
  if (conflict) throw new Problem(conflict);
  const results = new Results(file);
  const reader = readerOf(tool);
  if ('readText' in reader) reader.readText(text.split('\n'), results);
  else readReports(tool, reader, text, results);
  warnOfMixtures(tool, text, results);
  for (const diagnostic of results.diagnostics) diagnostics.push(diagnostic);
  if (results.rounds.length > 0) return layOut(results, tool.format, naming);
  const message = `The file holds no ${tool.format} results that perfhub reads.`;
  throw new Problem(
    error('import-no-results', results.at(1), message, `Run \`${tool.recipe}\`, and import that file.`),
  );
}
