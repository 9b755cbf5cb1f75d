import { readColumnName } from '../base/column-name.ts';
import { printable } from '../base/diagnostics.ts';
import { columnKey } from '../base/text.ts';
import { type Cell, type ColumnFacts, DETAILS, type Imported, mergeMeta } from './imported.ts';
import { FAILURE, freeName, STANDARD_COLUMNS } from './names.ts';
import type { Benchmark, Results } from './results.ts';

const ROLES = ['parameters', 'settings', 'notes'] as const;
type Role = (typeof ROLES)[number] | 'values';

/** The columns found so far, by `columnKey`. */
type Layout = Map<string, { name: string; role: Role }>;

export interface Naming {
  key: string;
  /** The key's value where the tool names nothing. */
  unnamed: string;
}

/** A benchmark's text cells by column key. One with a reserved name becomes `param_<name>`. */
function placeTexts(benchmark: Benchmark, layout: Layout, reserved: ReadonlySet<string>): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const role of ROLES) {
    for (const [typed, value] of benchmark[role] ?? []) {
      const wanted = typed.trim() || 'unnamed';
      const name = freeName(reserved.has(columnKey(wanted)) ? `param_${wanted}` : wanted, [
        ...reserved,
        ...cells.keys(),
      ]);
      const known = layout.get(columnKey(name));
      if (!known || role === 'parameters') layout.set(columnKey(name), { name: known?.name ?? name, role });
      cells.set(columnKey(name), printable(value).trim() || null);
    }
  }
  return cells;
}

/** Drops what the column's name says already. */
function newFacts(name: string, { label: given, unit, better }: ColumnFacts): ColumnFacts {
  const said = readColumnName(name);
  // `latency_p99_9_s` would read "Latency p99 9".
  const label = given ?? said.label.replace(/\b(p\d+) (\d+)$/, '$1.$2');
  const isNewUnit = unit !== undefined && unit !== said.unit;
  return {
    ...(label !== said.label && { label }),
    ...(isNewUnit && { unit }),
    ...(better && (isNewUnit || better !== said.better) && { better }),
  };
}

/** Turns rounds into rows: the key, parameters, standard metrics, other metrics, settings and notes. */
export function layOut(results: Results, format: string, { key, unnamed }: Naming): Imported {
  const found = new Set(results.rounds.flatMap(({ values }) => [...values.keys()]));
  // A parameter keeps its name before another metric, so that a scenario's name does not depend on what is measured.
  const given = results.rounds.flatMap(({ benchmark }) => benchmark.parameters?.map(([name]) => name) ?? []);
  const claimed = new Set([key, ...new Set(given)].map(columnKey));
  const layout: Layout = new Map();
  const metricKeys = new Map<string, string>();
  const columns = new Map<string, ColumnFacts>();
  for (const metric of new Set([...STANDARD_COLUMNS.filter((name) => found.has(name)), ...found])) {
    const yields = claimed.has(columnKey(metric)) && !STANDARD_COLUMNS.includes(metric);
    const name = yields ? freeName(`measured_${metric}`, [...found, ...claimed]) : metric;
    metricKeys.set(metric, columnKey(name));
    if (layout.has(columnKey(name))) continue;
    layout.set(columnKey(name), { name, role: 'values' });
    const facts = newFacts(name, results.columns.get(metric) ?? {});
    if (Object.keys(facts).length > 0) columns.set(name, facts);
  }
  const hasFailures = results.rounds.some(({ failure }) => failure);
  const reserved = new Set([columnKey(key), FAILURE, ...STANDARD_COLUMNS, ...layout.keys()]);
  const placed = new Map<Benchmark, Map<string, Cell>>();
  for (const { benchmark } of results.rounds) {
    if (!placed.has(benchmark)) placed.set(benchmark, placeTexts(benchmark, layout, reserved));
  }
  for (const { name, role } of layout.values()) {
    const facts = role === 'parameters' && results.columns.get(name);
    if (facts) columns.set(name, facts);
  }
  const named = (role: Role): string[] => [...layout.values()].flatMap((c) => (c.role === role ? c.name : []));
  const header = [
    ...named('parameters'),
    ...named('values'),
    ...named('settings'),
    ...named('notes'),
    ...(hasFailures ? [FAILURE] : []),
  ];
  const keys = header.map(columnKey);
  const rows = results.rounds.map(({ benchmark, values, failure, isRound = true }) => {
    const cells = new Map(placed.get(benchmark));
    // Without its zeros, one failure in ten rounds would have a median of one error.
    if (isRound && values.size > 0) cells.set('errors', 0);
    if (failure) cells.set(FAILURE, printable(failure));
    for (const [metric, value] of values) cells.set(metricKeys.get(metric) ?? metric, value);
    return [printable(benchmark.name ?? '').trim() || unnamed, ...keys.map((column) => cells.get(column) ?? null)];
  });
  const detail = DETAILS.find((name) => name === results.showing?.rows);
  const meta = mergeMeta(results.metas);
  const details = [...results.details]
    .filter(([, { rounds }]) => rounds.length > 0)
    .map(([name, detail]) => [name, { ...layOut(detail, format, { key, unnamed }), meta }] as const);
  return {
    format,
    header: [key, ...header],
    rows,
    lines: results.rounds.map(({ benchmark }) => benchmark.line),
    parameters: named('parameters'),
    columns,
    meta,
    key,
    settings: named('settings'),
    reading: { ...(hasFailures && { failed: FAILURE }), ...(detail && { detail }) },
    ...(results.loss && { loss: results.loss }),
    ...(results.showing && { showing: results.showing }),
    ...(details.length > 0 && { details: new Map(details) }),
    ...(results.dropped.size > 0 && { dropped: [...results.dropped] }),
  };
}
