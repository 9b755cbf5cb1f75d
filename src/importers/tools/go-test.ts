import { customName, freeName, WHOLE_PACKAGE } from '../names.ts';
import type { Results, Values } from '../results.ts';
import type { TextReader } from '../tool.ts';
import { type GoBlock, type GoEvent, type GoLog, readGoLog } from './go-log.ts';
import { metricOf } from './go-units.ts';
import { splitName } from './name-parts.ts';

/** Go adds `-N` to a name when GOMAXPROCS is over 1. */
function splitSuffix(name: string): [base: string, procs: string] | null {
  const [, base, procs] = /^(.+)-([1-9]\d{0,3})$/.exec(name) ?? [];
  return base && procs && Number(procs) > 1 && Number(procs) <= 1024 ? [base, procs] : null;
}

/** Tells GOMAXPROCS from the end of a name such as `Sort/size-64`, by the other names that the binary printed. */
function procsSplitter(events: readonly GoEvent[]): (event: GoEvent) => [name: string, procs: string] {
  const printed = new Set(events.flatMap(({ name, hasProcs }) => (hasProcs ? name : [])));
  const suffixes = new Set([...printed].map((name) => splitSuffix(name)?.[1] ?? '1'));
  return ({ name, hasProcs }) => {
    const split = splitSuffix(name);
    const isProcs =
      split && (!name.includes('/') || (suffixes.has('1') ? printed.has(split[0]) : suffixes.has(split[1])));
    return isProcs ? split : [name, hasProcs ? '1' : ''];
  };
}

function parseMeasures(measures: string, directions: GoLog['directions'], results: Results): Values {
  const [iterations, ...fields] = measures.split(' ');
  const values: Values = new Map([['iterations', Number(iterations)]]);
  for (let at = 0; at < fields.length; at += 2) {
    const unit = fields[at + 1] ?? '';
    const { column, isStandard, toBase, facts } = metricOf(unit);
    const name = (isStandard ? freeName : customName)(column, values.keys());
    const better = directions.get(unit);
    values.set(name, toBase(Number(fields[at])));
    results.columns.set(name, better ? { ...facts, better } : facts);
  }
  return values;
}

function readBlock({ config, events }: GoBlock, directions: GoLog['directions'], results: Results): void {
  if (events.length === 0) return;
  results.startRun({ tool: 'go test', cpu: config.get('cpu') ?? '', commit: config.get('commit') ?? '' });
  const splitProcs = procsSplitter(events);
  const failedParents = new Set(
    events.flatMap(({ name, outcome }) =>
      outcome === 'failed' ? [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index)) : [],
    ),
  );
  const given = (column: string, value = ''): [string, string][] => (value ? [[column, value]] : []);
  for (const event of events) {
    const { line, outcome, detail } = event;
    if (outcome === 'crashed') {
      const parameters = given('package', event.name);
      results.addFailed({ name: WHOLE_PACKAGE, line, parameters }, detail);
      continue;
    }
    const [fullName, procs] = splitProcs(event);
    // A benchmark fails along with any of its parts.
    if (outcome === 'failed' && failedParents.has(fullName)) continue;
    const { name, parameters } = splitName(fullName, /^([^=]+)=(.+)$/);
    const benchmark = results.apart(
      {
        name,
        line,
        parameters: [...given('package', config.get('pkg')), ...parameters],
        settings: [
          ...given('gomaxprocs', procs),
          ...['goos', 'goarch'].flatMap((key) => given(key, config.get(key))),
          ...[...(event.labels ?? [])].flatMap(([key, value]) => given(key, value)),
        ],
      },
      fullName,
    );
    if (outcome === 'measured') results.add(benchmark, parseMeasures(detail, directions, results));
    else if (outcome === 'skipped') results.addSkipped(benchmark, detail);
    else results.addFailed(benchmark, detail);
  }
}

export const reader: TextReader = {
  readText(lines, results) {
    const { blocks, directions, strays } = readGoLog(lines);
    for (const block of blocks) readBlock(block, directions, results);
    for (const { line, what } of strays) results.leaveOut(line, what, 'Fix the cause, and measure again.');
  },
};
