import { remember } from '../base/collections.ts';
import { readDate } from '../base/dates.ts';
import { type Diagnostic, error, type Place, Problem, warning } from '../base/diagnostics.ts';
import { columnKey, labelKey, quote, shorten } from '../base/text.ts';
import type { ColumnFacts, Detail, Imported, Meta } from './imported.ts';

export type Pairs = readonly (readonly [name: string, value: string])[];
export type Values = Map<string, number | null>;

export interface Benchmark {
  /** Without its parameters; null where the tool names nothing. */
  name: string | null;
  line: number;
  parameters?: Pairs;
  /** See `Imported.settings`. */
  settings?: Pairs;
  /** Text that goes along, and names nothing. */
  notes?: Pairs;
}

export interface Round {
  benchmark: Benchmark;
  values: Values;
  /** False for a bucket, an interval or a single request. */
  isRound?: boolean;
  /** Why it failed. */
  failure?: string;
}

/** What a tool's reader finds in a file. */
export class Results {
  readonly rounds: Round[] = [];
  readonly columns = new Map<string, ColumnFacts>();
  readonly metas: Meta[] = [];
  readonly diagnostics: Diagnostic[] = [];
  readonly details = new Map<Detail, Results>();
  /** See `Imported.dropped`. */
  readonly dropped = new Set<string>();
  loss: Imported['loss'];
  showing: Imported['showing'];
  readonly #file: string;
  readonly #namesakes = new Map<string, Map<unknown, number>>();
  readonly #reported = new Set<string>();

  constructor(file: string) {
    this.#file = file;
  }

  at(line: number): Place {
    return { file: this.#file, line };
  }

  /** Reports a problem once, however many rounds have it. */
  report(diagnostic: Diagnostic): void {
    if (!this.#reported.has(diagnostic.message)) this.diagnostics.push(diagnostic);
    this.#reported.add(diagnostic.message);
  }

  /** Starts one run of the tool. A benchmark that comes again in a later run gains rounds. */
  startRun({ date = '', ...meta }: Meta): void {
    const reading = readDate(date);
    this.metas.push(reading && 'iso' in reading ? { ...meta, date: reading.iso } : meta);
    this.#namesakes.clear();
  }

  /** Numbers a benchmark that reads like another of this run. `identity` is the same for one benchmark's rounds. */
  apart(benchmark: Benchmark, identity: unknown): Benchmark {
    const { name, line, parameters = [], settings = [] } = benchmark;
    const pairs = [...parameters, ...settings].flatMap(([column, value]) =>
      value.trim() ? `${columnKey(column)}=${labelKey(value.trim())}` : [],
    );
    const signature = JSON.stringify([name?.trim(), pairs.sort()]);
    const identities = remember(this.#namesakes, signature, () => new Map<unknown, number>());
    const position = remember(identities, identity, () => identities.size + 1);
    if (position === 1) return benchmark;
    const numbered = `${name} #${position}`;
    const message = `Another benchmark has the name ${quote(name ?? '')} and the same parameters, so this one is ${quote(numbered)}.`;
    this.report(warning('import-same-name', this.at(line), message, 'Give each benchmark its own name.'));
    return { ...benchmark, name: numbered };
  }

  add(benchmark: Benchmark, values: Values): void {
    for (const [column, value] of values) {
      if (value === null) values.delete(column);
      else if (!Number.isFinite(value)) {
        values.set(column, null);
        const message = `${subjectOf(benchmark)} has no finite value for ${quote(column)}, which is left as not measured.`;
        const fix = 'Look for a division by zero in the benchmark.';
        this.report(warning('import-not-finite', this.at(benchmark.line), message, fix));
      }
    }
    this.rounds.push({ benchmark, values });
  }

  /** A round that failed has no measurements, only `counts`: an early exit would otherwise look fast. */
  addFailed(benchmark: Benchmark, reason: string, counts: Values = new Map([['errors', 1]])): void {
    this.rounds.push({
      benchmark,
      values: new Map([...counts].filter(([, count]) => Number.isFinite(count))),
      failure: shorten(reason.trim(), 200) || 'failed',
    });
    const message = `${subjectOf(benchmark)} failed${because(reason)}. Failed rounds are left as not measured.`;
    this.report(warning('import-failed', this.at(benchmark.line), message, 'Fix the failure, and measure again.'));
  }

  addSkipped(benchmark: Benchmark, reason: string): void {
    this.add(benchmark, new Map());
    const message = `${subjectOf(benchmark)} was skipped${because(reason)}. It is left as not measured.`;
    this.report(warning('import-skipped', this.at(benchmark.line), message, 'Run it where it is not skipped.'));
  }

  /** One load test, which has failed if no request succeeded. `values` holds `sent` and `errors`. */
  addLoad(benchmark: Benchmark, values: Values, reason = ''): void {
    const [sent, errors] = [values.get('sent') ?? null, values.get('errors') ?? null];
    if (sent !== null && errors !== null) this.loss = { lost: 'errors', of: 'sent' };
    if (sent !== null && (errors ?? 0) >= sent) {
      const counts = new Map(Object.entries({ sent, errors }));
      this.addFailed(benchmark, reason ? `no request succeeded: ${reason}` : 'no request succeeded', counts);
    } else {
      this.noteErrors(benchmark, errors ?? 0, sent ?? 0);
      this.add(benchmark, values);
    }
  }

  /** Where the rows go that belong to these results, and are no rounds. */
  detail(name: Detail): Results {
    return remember(this.details, name, () => new Results(this.#file));
  }

  /** Stops at a line that should hold results, and cannot be read. A guess could change a value. */
  damaged(line: number, text: string, cause?: string): never {
    const garbled = garbledIn(text);
    const message = `The line ${quote(text)} cannot be read: ${cause ?? (garbled ? `${quote(garbled)} is not a number` : UNKNOWN_DAMAGE)}.`;
    const fix = 'Mend the line, or measure again with nothing else writing to the file.';
    throw new Problem(error('import-damaged', this.at(line), message, fix));
  }

  /** Says that the end of the file may be missing, though what it has is kept. */
  mayBeCut(line: number): void {
    const message = 'The file does not end as the tool ends it, so its last values may be cut short.';
    this.report(warning('import-cut-short', this.at(line), message, 'If it is whole, end it with a line break.'));
  }

  cutShort(line: number, text: string): void {
    const fix = 'Run it again, to the end. If the line is whole, end it with a line break.';
    if (garbledIn(text)) this.damaged(line, text);
    this.leaveOut(line, `The line ${quote(text)} seems to be cut short`, fix);
  }

  /** Says that something in the file gives no row. `what` starts the sentence. */
  leaveOut(line: number, what: string, fix: string): void {
    this.report(warning('import-left-out', this.at(line), `${what}, and is left out.`, fix));
  }

  /** Says that some of a load test's requests failed, which its throughput and latency don't show. */
  noteErrors(benchmark: Benchmark, errors: number, requests: number): void {
    if (errors === 0) return;
    const message = `${benchmark.name === null ? 'This run' : subjectOf(benchmark)} had errors: ${errors} in ${requests} requests. Its throughput and latency include error responses.`;
    const fix = 'Find the cause before comparing it: an error is often quicker than an answer.';
    this.report(warning('import-request-errors', this.at(benchmark.line), message, fix));
  }
}

const UNKNOWN_DAMAGE = 'a value is garbled or missing, or other output is mixed in';

/** The first number that has something foreign between its digits. */
const garbledIn = (text: string): string | undefined =>
  text.split(/[\s/=:()[\]|"]+/).find((word) => /^\d[\d.]{0,20}[^\d.,e+hm-]{1,9}[\d.]{0,20}\d|^\d*\.\d*\./.test(word));

const because = (reason: string): string => (reason.trim() ? ` (${shorten(reason.trim(), 200)})` : '');

function subjectOf({ name, line, parameters = [] }: Benchmark): string {
  if (name === null) return `The run on line ${line}`;
  const pairs = parameters.map(([column, value]) => `${column}=${shorten(value, 60)}`).join(', ');
  return pairs ? `${quote(name)} with ${pairs}` : quote(name);
}
