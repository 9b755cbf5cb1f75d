import { listsOf, numberOf, textOf } from '../json.ts';
import { measureIn } from '../measures.ts';
import { localNumber } from '../quantities.ts';
import type { JsonReader } from '../tool.ts';

const FIELDS = /^(?:name|unit|value|range|extra)$/;

export const reader: JsonReader = {
  // With any other field it is a table of somebody's own, whose columns must all be kept.
  owns: (root) =>
    ['name', 'unit', 'value'].every((field) => field in root) && Object.keys(root).every((key) => FIELDS.test(key)),
  readJson(documents, results) {
    const measures = new Set<string>();
    for (const list of listsOf(documents)) {
      results.startRun({});
      for (const { root, line } of list) {
        const { column, facts, toBase } = measureIn(textOf(root.unit));
        const notes = Object.entries({ range: textOf(root.range), extra: textOf(root.extra).replace(/\s+/g, ' ') });
        const value = numberOf(root.value) ?? localNumber(textOf(root.value), '.') ?? Number.NaN;
        results.add(
          { name: textOf(root.name), line, notes: notes.filter(([, text]) => text) },
          new Map([[column, toBase(value)]]),
        );
        results.columns.set(column, facts);
        measures.add(column);
      }
    }
    results.showing = { measures: [...measures] };
  },
};
