import { isObject, textOf } from '../json.ts';
import type { Benchmark, Pairs } from '../results.ts';
import { splitName } from '../tools/name-parts.ts';

// A benchmark is named as its tool's own reader names it, so that the runs which perfhub records continue the history.

type Named = Omit<Benchmark, 'line'>;

const given = (pairs: Record<string, string | undefined>): Pairs =>
  Object.entries(pairs).flatMap(([name, value]) => (value ? [[name, value] as const] : []));

/** `BenchmarkSort/size=8 (example.org/sort)`, with `4 procs` among its remarks. */
function goName(full: string, extra: string): Named {
  const [, own = full, pkg] = /^(\S+) \((\S+)\)$/.exec(full) ?? [];
  const { name, parameters } = splitName(own, /^([^=]+)=(.+)$/);
  const settings = given({ gomaxprocs: /(\d+) procs/.exec(extra)?.[1] });
  return { name, parameters: [...given({ package: pkg }), ...parameters], settings };
}

/** `org.example.Sort.quick ( {"size":"8"} )`. */
function jmhName(full: string): Named {
  const [, path = full, json = '{}'] = /^(\S+) \( (\{.*\}) \)$/s.exec(full) ?? [];
  const parts = path.split('.');
  try {
    const values: unknown = JSON.parse(json);
    const parameters = Object.entries(isObject(values) ? values : {}).map(
      ([name, value]) => [name, textOf(value)] as const,
    );
    return { name: parts.slice(-2).join('.'), parameters, settings: given({ package: parts.slice(0, -2).join('.') }) };
  } catch {
    return { name: full };
  }
}

/** `Example.Sort.Quick(Size: 8, Kind: "a")`. */
function dotnetName(full: string): Named {
  const [, path = full, list = ''] = /^([^(]+)\((\w+: .*)\)$/s.exec(full) ?? [];
  const parameters = [...list.matchAll(/(\w+): (.*?)(?=, \w+: |$)/gs)].map(
    ([, name = '', value = '']) => [name, value.replace(/^"(.*)"$/s, '$1')] as const,
  );
  const parts = path.split('.');
  return {
    name: parts.at(-1) ?? path,
    parameters,
    settings: given({ type: parts.at(-2), namespace: parts.slice(0, -2).join('.') }),
  };
}

/** `tests/test_sort.py::test_quick[8]`. The history lacks the names of a test's parameters. */
function pytestName(full: string): Named {
  const [, name = full, id] = /^([^[]+)\[(.+)\]$/s.exec(full) ?? [];
  return { name, parameters: given({ case: id }) };
}

const NAMERS = new Map<string, (name: string, extra: string) => Named>([
  ['go', goName],
  ['jmh', jmhName],
  ['benchmarkdotnet', dotnetName],
  ['pytest', pytestName],
  ['cargo', (name) => splitName(name, /^(\w+)=([^=]+)$/)],
  ['googlecpp', (name) => splitName(name, /^([^:<>()]+):([^:]+)$/)],
]);

export const benchmarkNamed = (tool: string, name: string, extra: string): Named =>
  NAMERS.get(tool)?.(name, extra) ?? { name };
