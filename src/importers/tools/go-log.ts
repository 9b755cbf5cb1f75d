import { findJson, textOf } from '../json.ts';

export interface GoEvent {
  /** As printed, so perhaps with `-N` for GOMAXPROCS. */
  name: string;
  line: number;
  /** `unfinished`: a panic or a timeout ended the test binary during it. `crashed`: the package failed outside any benchmark. */
  outcome: 'measured' | 'failed' | 'skipped' | 'unfinished' | 'crashed';
  /** The values and units, or the reason for having none. */
  detail: string;
  /** Whether the name has its `-N`, if there is to be one. A failure in the trial run is printed without. */
  hasProcs: boolean;
  /** The `key: value` lines in force, other than those of the header. */
  labels?: ReadonlyMap<string, string>;
}

/** What one test binary printed. */
export interface GoBlock {
  /** `pkg`, `cpu` and the like. */
  config: Map<string, string>;
  events: GoEvent[];
}

export interface GoLog {
  blocks: GoBlock[];
  /** From lines such as `Unit hits/op better=higher`. */
  directions: Map<string, 'higher' | 'lower'>;
  /** Results that name no benchmark. */
  strays: { line: number; what: string }[];
}

type Line = readonly [text: string, line: number];

const VALUE = String.raw`(?:[-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?|NaN|[-+]Inf)`;
const MEASURES = new RegExp(String.raw`^\d+(?: ${VALUE} [^\s\d]\S*| ${VALUE} \d+[^\s\d.]\S*)+$`);
const NAME = /(?:^|\s)(Benchmark(?!\p{Ll})\S*)(?=\s|$)/u;
const HEADER = /^\s*(goos|goarch|pkg|cpu|commit): +(.*)/;
/** In Go's format, any other `key: value` line describes the results after it too. The Go command's own messages don't. */
const LABEL = /^(?!(?:panic|signal|go|testing|warning|error|note|ok|https?):)([a-z][^\sA-Z:]{0,40}):(?:[ \t]+(.*)|$)/;
/** What b.Log prints, and its further lines. */
const LOGGED = /^\s+\S+\.go:\d+: /;

/** `go test -json` wraps the same text in events, which cut lines in two and may interleave packages. */
function unwrap(lines: readonly string[]): Line[] {
  const packages = new Map<string, [string, number][]>();
  for (const [index, text] of lines.entries()) {
    const event = /^\{.*"Action"\s*:/.test(text) ? findJson(text).documents[0]?.root : undefined;
    const output = packages.get(textOf(event?.Package)) ?? [['', 0]];
    packages.set(textOf(event?.Package), output);
    for (const [at, piece] of (event ? textOf(event.Output) : `${text}\n`).split('\n').entries()) {
      const [before = ''] = at === 0 ? (output.pop() ?? []) : [];
      output.push([before + piece, index + 1]);
    }
  }
  return [...packages.values()].flat();
}

/** The iterations, values and units that end `text`. Go puts a tab between fields, but a paste may have spaces. */
function measuresIn(text: string): string | null {
  // The benchmark's own output may come before them, but digits there are the rest of a garbled count.
  const tabbed = /^\s*\d+[^\d\t]{1,3}\d+\t/.test(text) ? '' : /(?<!\d)\d+\t.*/.exec(text)?.[0];
  return (
    [text, tabbed ?? ''].map((part) => part.trim().replace(/\s+/g, ' ')).find((part) => MEASURES.test(part)) ?? null
  );
}

/** Sorts the lines of `go test -bench` into results, failures and the rest. */
export function readGoLog(text: readonly string[]): GoLog {
  const log: GoLog = { blocks: [], directions: new Map(), strays: [] };
  let block: GoBlock = { config: new Map(), events: [] };
  // Go prints a name, then runs the benchmark, whose own output so comes between the name and the numbers.
  let running: Pick<GoEvent, 'name' | 'line' | 'hasProcs'> | null = null;
  let [panic, lastLogged] = ['', ''];
  let labels = new Map<string, string>();
  // The units that results have ended in. A file that ends in another, with no line break, may have lost part of it.
  const units = new Set<string>();
  const unitOf = (detail: string): string => detail.slice(detail.lastIndexOf(' '));
  const endBlock = (): void => {
    if (running)
      block.events.push({ ...running, labels, outcome: 'unfinished', detail: panic || 'its output ends early' });
    log.blocks.push(block);
    [block, running, panic] = [{ config: new Map(), events: [] }, null, ''];
  };

  for (const [content, line] of unwrap(text)) {
    if (LOGGED.test(content)) {
      // With -v the log comes before the verdict, and without it after.
      const last = block.events.at(-1);
      lastLogged = content.trim();
      if (!running && last?.detail === '') last.detail = lastLogged;
      continue;
    }
    const [, key, value = ''] = HEADER.exec(content) ?? [];
    const [, label, labelled = ''] = (!running && !panic && LABEL.exec(content)) || [];
    const [, verdict, judged] = /--- (FAIL|SKIP|BENCH): (Benchmark\S*)/.exec(content) ?? [];
    const [, ending, path = '', how = ''] =
      /^(ok|FAIL)\s+(\S+)\s+(\d[\d.]*s\b|\(cached\)|\[\w+ failed\])/.exec(content) ?? [];
    const [, unit, better] = /^Unit (\S+) .*\bbetter=(higher|lower)\b/.exec(content) ?? [];
    if (key && !running?.hasProcs) {
      const { config } = block;
      if (config.has(key)) endBlock();
      // A binary's header starts with goos. Any other key changes alone.
      if (key !== 'goos') block.config = new Map(config);
      block.config.set(key, value.trim());
    } else if (label) labels = new Map(labels).set(label, labelled.trim());
    else if (judged) {
      const outcome = verdict === 'FAIL' ? 'failed' : 'skipped';
      const hasProcs = content.startsWith(judged) || (running?.name === judged && running.hasProcs);
      if (verdict !== 'BENCH')
        block.events.push({ name: judged, line, labels, outcome, detail: running ? lastLogged : '', hasProcs });
      running = null;
    } else if (ending) {
      if (!block.config.has('pkg')) block.config.set('pkg', path);
      const isExplained = running || block.events.some(({ outcome }) => outcome === 'failed');
      if (ending === 'FAIL' && !isExplained) {
        block.events.push({ name: path, line, labels, outcome: 'crashed', detail: panic || how, hasProcs: false });
      }
      endBlock();
    } else if (unit) log.directions.set(unit, better === 'higher' ? 'higher' : 'lower');
    else if (/^(?:PASS|FAIL|=== \w+ .*)$/.test(content)) running = null;
    else {
      const named = NAME.exec(content);
      const rest = named ? content.slice(named.index + named[0].length) : content;
      const detail = measuresIn(rest);
      // With -v a name is announced alone, before its line. Once that has begun, a bare name is the benchmark's output.
      const isStart = rest === '' ? !running?.hasProcs : /^ *\t/.test(rest);
      if (named?.[1] && (detail || (named.index === 0 && isStart))) {
        [running, lastLogged] = [{ name: named[1], line, hasProcs: rest !== '' }, ''];
      }
      panic ||= /(?:^|\t)((?:panic|fatal error|signal): .*)/.exec(content)?.[1] ?? '';
      // A line of numbers that the benchmark printed is not its result.
      if (detail && line === text.length && !/(?:\/op|MB\/s)$/.test(detail) && !units.has(unitOf(detail))) {
        log.strays.push({
          line,
          what: `The result on line ${line} has no line break after it, so it may be cut short`,
        });
        running = null;
      } else if (detail && (named || /\d\t|\/op\b/.test(content)) && running?.hasProcs) {
        block.events.push({ ...running, line, labels, outcome: 'measured', detail });
        units.add(unitOf(detail));
        running = null;
      } else if (/\d ns\/op(?:\s|$)/.test(content) && (named || /\d\t/.test(content))) {
        log.strays.push({ line, what: `The result on line ${line} is mixed up with other output` });
        running = null;
      }
    }
  }
  endBlock();
  return log;
}
