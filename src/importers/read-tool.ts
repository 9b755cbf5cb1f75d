import { type Diagnostic, error, Problem, warning } from '../base/diagnostics.ts';
import { countOf, listOf, quote } from '../base/text.ts';
import { findMergeMarker } from '../tables/decode.ts';
import { holdsOutput } from './detect.ts';
import type { Imported } from './imported.ts';
import { findJson, type JsonDocument, listsOf } from './json.ts';
import { CUT_SHORT } from './json-fault.ts';
import { layOut, type Naming } from './lay-out.ts';
import { logText, telltalePart } from './log-text.ts';
import { readerOf } from './readers.ts';
import { Results } from './results.ts';
import type { JsonReader, Tool } from './tool.ts';
import { TOOLS } from './tools/all.ts';

/** The tool's reports in `text`. Throws a Problem if one is damaged. */
function reportsIn(tool: Tool, reader: JsonReader, text: string, results: Results): JsonDocument[] {
  const { documents, broken } = findJson(text);
  const reports = documents.filter(({ root }) => reader.owns(root));
  // A report that is cut short can swallow the next, so nothing of such a file is trusted.
  const damaged = broken.find((part) => tool.sign.test(part.text));
  if (damaged) {
    const { line, cause } = damaged.fault;
    const message = `The ${tool.format} report that starts on line ${damaged.line} ${cause}.`;
    const fix = `Mend it or remove it, or run \`${tool.recipe}\` again and let it finish.`;
    throw new Problem(error('import-broken-json', results.at(line), message, fix));
  }
  for (const list of listsOf(documents).filter((some) => some.some(({ root }) => reader.owns(root)))) {
    for (const { line } of list.filter(({ root }) => !reader.owns(root)))
      results.leaveOut(line, `The entry on line ${line} is not in the shape of the others`, 'Give it the same fields.');
  }
  // Too little of it may be left to tell whose it is.
  const last = broken.at(-1);
  if (last?.fault.cause === CUT_SHORT && text.endsWith(last.text) && last.fault.line > last.line)
    results.mayBeCut(last.fault.line);
  for (const { strayLines } of reports) {
    const [first] = strayLines;
    if (first === undefined) continue;
    const what = `Text inside the JSON, on ${countOf(strayLines.length, 'line')} from line ${first}, is no part of the report`;
    results.leaveOut(first, what, `To keep other output out of it, run \`${tool.recipe}\`.`);
  }
  return reports;
}

function warnOfMixtures(tool: Tool, text: string, results: Results): void {
  const others = TOOLS.filter((other) => other !== tool && !tool.embeds?.includes(other.format));
  for (const { format } of others.filter((other) => holdsOutput(other, text))) {
    results.leaveOut(1, `Output of ${format} is in this file too`, `Import it with --format ${format}.`);
  }
  for (const field of ['host', 'cpu', 'commit'] as const) {
    const values = [...new Set(results.metas.flatMap((meta) => meta[field] || []))];
    if (values.length < 2) continue;
    const message = `The runs in this file differ in their ${field} (${listOf(values.map(quote), 4)}), yet count as one run.`;
    results.report(warning('import-mixed-runs', results.at(1), message, 'Import each into a run of its own.'));
  }
}

/** One tool's results in a file. Throws a Problem if there are none. */
export function readTool(
  tool: Tool,
  bytes: Uint8Array,
  file: string,
  naming: Naming,
  diagnostics: Diagnostic[],
): Imported {
  const text = logText(bytes, file, diagnostics);
  const conflict = findMergeMarker(text, file);
  if (conflict) throw new Problem(conflict);
  const results = new Results(file);
  const reader = readerOf(tool);
  const reports = 'owns' in reader ? reportsIn(tool, reader, text, results) : [];
  if ('owns' in reader && reports.length > 0) {
    reader.readJson(reports, results);
    if (tool.textSign?.test(text)) results.dropped.add('the console output beside the JSON');
  } else if ('readText' in reader) reader.readText(text.split('\n'), results);
  warnOfMixtures(tool, logText(telltalePart(bytes), file), results);
  for (const diagnostic of results.diagnostics) diagnostics.push(diagnostic);
  if (results.rounds.length > 0) return layOut(results, tool.format, naming);
  const message = `The file holds no ${tool.format} results that perfhub reads.`;
  throw new Problem(
    error('import-no-results', results.at(1), message, `Run \`${tool.recipe}\`, and import that file.`),
  );
}
