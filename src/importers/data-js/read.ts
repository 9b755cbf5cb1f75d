import { uniqueBy } from '../../base/collections.ts';
import { type Diagnostic, error, Problem, printable, warning } from '../../base/diagnostics.ts';
import { countOf, quote, shorten } from '../../base/text.ts';
import { countLineEnds, decodeText, findMergeMarker } from '../../tables/decode.ts';
import { type Imported, type Meta, promoteSettings } from '../imported.ts';
import { arrayOf, isObject, type JsonObject, objectOf, textOf } from '../json.ts';
import { layOut } from '../lay-out.ts';
import { Results } from '../results.ts';
import { addBenches, toolOf } from './benches.ts';

const FORMAT = 'github-action-benchmark';
const LONGEST_SUBJECT = 200;
/** The action counts milliseconds, and a script that fills in old runs may count seconds. */
const LATEST_IN_SECONDS = 1e11;

export interface DataJs {
  /** The repository's address. */
  repository: string;
  /** Reads a suite's runs, oldest first, by its name. `key` is the name for the key column. */
  suites: Map<string, (key: string, diagnostics: Diagnostic[]) => Imported[]>;
}

/** The JSON that the script assigns. It is parsed, never executed. */
function parsed(text: string, file: string): JsonObject {
  const start = text.indexOf('{');
  try {
    return objectOf(JSON.parse(text.slice(start).trimEnd().replace(/;$/, '')));
  } catch (thrown) {
    const position = Number(/position (\d+)/.exec(String(thrown))?.[1] ?? text.length - start);
    const place = { file, line: 1 + countLineEnds(text, 0, start + position) };
    const message = 'This history is cut short, or holds something other than JSON.';
    const fix = 'Take the file again from the branch that the action writes to, as it is.';
    throw new Problem(findMergeMarker(text, file) ?? error('import-broken-json', place, message, fix));
  }
}

/** A message's first line, without the people whom it may name. */
function subjectOf(message: string): string {
  const [first = ''] = message.trim().split(/[\r\n]/, 1);
  const anonymous = first
    .slice(0, 2 * LONGEST_SUBJECT)
    .replace(/^(Merge pull request #\d+) from .*|^(Merge .*branch '[^']*') of .*/, '$1$2')
    .replace(/\s*(?:(?:co-authored|signed-off)-by:.*|<?[\w.+-]+@[a-z][\w-]*(?:\.[\w-]+)*\.[a-z]{2,}>?)/gi, '');
  return shorten(printable(anonymous).trim(), LONGEST_SUBJECT);
}

function metaOf(run: JsonObject, tool: string): Meta {
  const { id, message, url, timestamp } = objectOf(run.commit);
  // When it was measured, which tells two runs of one commit apart.
  const { date } = run;
  const time = new Date(
    typeof date === 'number' ? date * (date < LATEST_IN_SECONDS ? 1000 : 1) : textOf(date) || textOf(timestamp),
  );
  const facts = {
    date: Number.isNaN(time.getTime()) ? '' : time.toISOString().replace(/\.\d+/, ''),
    commit: printable(textOf(id)),
    subject: subjectOf(textOf(message)),
    url: /^https?:\/\/[^\s@]+$/.test(textOf(url)) ? textOf(url) : '',
    tool: printable(tool),
  };
  return Object.fromEntries(Object.entries(facts).filter(([, text]) => text !== ''));
}

/** Where a column's direction has changed, the newest run's is the one that was meant. */
function withOneDirection(runs: Imported[], file: string, diagnostics: Diagnostic[]): Imported[] {
  const columns: Imported['columns'] = new Map();
  for (const [name, facts] of runs.flatMap((run) => [...run.columns])) {
    const earlier = columns.get(name)?.better;
    if (earlier && facts.better && earlier !== facts.better) {
      const message = `The runs disagree on which way ${quote(name)} is better. The newest has the last word.`;
      diagnostics.push(
        warning('import-mixed-runs', { file, line: 1 }, message, 'Check "better" in the dataset\'s YAML.'),
      );
    }
    columns.set(name, { ...columns.get(name), ...facts });
  }
  return runs.map((run) => ({ ...run, columns: new Map([...columns].filter(([name]) => run.header.includes(name))) }));
}

function readSuite(
  runs: { run: JsonObject; line: number }[],
  file: string,
  key: string,
  diagnostics: Diagnostic[],
): Imported[] {
  const found: Diagnostic[] = [];
  const empty: number[] = [];
  const read = runs.flatMap(({ run, line }) => {
    const results = new Results(file);
    const benches = arrayOf(run.benches).filter(isObject);
    const tool = toolOf(run, benches);
    addBenches(tool, benches, line, results);
    found.push(...results.diagnostics);
    if (results.rounds.length === 0) empty.push(line);
    if (results.rounds.length === 0) return [];
    return promoteSettings({ ...layOut(results, FORMAT, { key, unnamed: 'unnamed' }), meta: metaOf(run, tool) });
  });
  if (empty[0] !== undefined) {
    const message = `No benchmark is recorded in ${countOf(empty.length, 'run')}, left out here.`;
    found.push(warning('import-left-out', { file, line: empty[0] }, message, 'Nothing needs doing.'));
  }
  const settled = withOneDirection(read, file, found);
  diagnostics.push(...uniqueBy(found, ({ message }) => message));
  return settled;
}

/** The history that github-action-benchmark keeps. Throws a Problem if it cannot be read. */
export function readDataJs(bytes: Uint8Array, file: string): DataJs {
  const text = decodeText(bytes, file);
  const { repoUrl, entries } = parsed(text, file);
  let [at, line] = [0, 1];
  const nextLine = (): number => {
    const next = Math.max(at, text.indexOf('"benches"', at + 1));
    [at, line] = [next, line + countLineEnds(text, at, next)];
    return line;
  };
  const suites: DataJs['suites'] = new Map();
  for (const [name, listed] of Object.entries(objectOf(entries))) {
    const runs = arrayOf(listed).map((run) => ({ run: objectOf(run), line: nextLine() }));
    if (runs.some(({ run }) => arrayOf(run.benches).some(isObject)))
      suites.set(name, (key, diagnostics) => readSuite(runs, file, key, diagnostics));
  }
  if (suites.size > 0) return { repository: textOf(repoUrl), suites };
  throw new Problem(error('import-no-results', { file, line: 1 }, 'This history has no runs.', 'Import one that has.'));
}
