import { type CsvRow, csvReportsIn } from '../csv-reports.ts';
import { arrayOf, isObject, type JsonObject, numberOf, objectOf, textOf } from '../json.ts';
import type { Benchmark, Pairs, Results, Values } from '../results.ts';
import type { JsonReader, TextReader } from '../tool.ts';
import { templatesOf } from './command-template.ts';

/** Early versions give one `parameter`, and not its name. */
const parametersOf = ({ parameters, parameter }: JsonObject): Pairs =>
  Object.entries(textOf(parameter) ? { parameter } : objectOf(parameters)).map(([name, value]) => [
    name,
    textOf(value),
  ]);

function readCommand(entry: JsonObject, benchmark: Benchmark, results: Results): void {
  const codes = arrayOf(entry.exit_codes);
  const failure = (code: unknown): string => (code === null ? 'ended by a signal' : `exit status ${textOf(code)}`);
  const failed = codes.find((code) => code !== 0);
  // Only their means are given. Copied to every round, they would pass for measurements without noise.
  const means = Object.entries({ user_time_s: numberOf(entry.user), system_time_s: numberOf(entry.system) });
  const times = arrayOf(entry.times);
  for (const [round, time] of times.entries()) {
    const code = codes[round];
    if (code !== undefined && code !== 0) results.addFailed(benchmark, failure(code));
    else {
      const values: Values = new Map([['time_s', numberOf(time) ?? Number.NaN]]);
      // The peak of all that hyperfine has run until then: `true` after `node` reports the memory of `node`.
      values.set('peak_memory_so_far_bytes', numberOf(arrayOf(entry.memory_usage_byte)[round]));
      results.add(benchmark, round === 0 && failed === undefined ? new Map([...values, ...means]) : values);
    }
  }
  if (times.length > 0) return;
  if (failed !== undefined) results.addFailed(benchmark, failure(failed));
  else {
    const summary = Object.entries({
      time_s: numberOf(entry.median) ?? numberOf(entry.mean) ?? Number.NaN,
      time_s_min: numberOf(entry.min),
      time_s_max: numberOf(entry.max),
      rounds: codes.length || null,
    });
    results.add(benchmark, new Map([...summary, ...means]));
  }
}

function readRun(entries: { entry: JsonObject; line: number }[], results: Results): void {
  results.startRun({ tool: 'hyperfine' });
  const commands = entries.map(({ entry, line }) => ({
    entry,
    line,
    text: textOf(entry.command),
    parameters: parametersOf(entry),
  }));
  const templates = templatesOf(commands);
  for (const command of commands) {
    const { entry, line, text, parameters } = command;
    readCommand(entry, results.apart({ name: templates.get(command) ?? text, line, parameters }, entry), results);
  }
}

/** A row of the CSV has the JSON's fields, but for the rounds and their exit codes. */
function entryOf({ text, number, others }: CsvRow): JsonObject {
  const statistics = ['median', 'min', 'max', 'user', 'system'].map((name) => [name, number(name)]);
  const parameters = others(/^(?:command|mean|stddev|median|user|system|min|max)$/).map(([name, value]) => [
    name.replace(/^parameter_/, ''),
    value,
  ]);
  return { command: text('command'), ...Object.fromEntries(statistics), parameters: Object.fromEntries(parameters) };
}

export const reader: JsonReader & TextReader = {
  owns: ({ results }) =>
    arrayOf(results).some((entry) => isObject(entry) && 'command' in entry && ('times' in entry || 'mean' in entry)),
  readJson(documents, results) {
    for (const document of documents) readRun(document.entries('results'), results);
  },
  readText(lines, results) {
    for (const { rows } of csvReportsIn(lines, /^"?command"?[,;\t] ?"?mean\b/, results)) {
      readRun(
        rows.map((row) => ({ entry: entryOf(row), line: row.line })),
        results,
      );
      results.dropped.add('the mean and the standard deviation');
    }
  },
};
