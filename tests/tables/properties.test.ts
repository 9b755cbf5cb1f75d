import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeCsv } from '../../src/tables/write.ts';
import { columnIn, labelsOf, read, tableIn } from './helpers.ts';

const RUNS = { seed: 20260804, numRuns: 600 };

const pieces = [...'abXé€😀019 ,;|\t\n"\'#=+-@.<>[]{}\\/%', 'Total', 'sum', 'ms', 'sep=', '4,250'];
const anyLabel = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join('').trim())
  .filter(Boolean);
const anyValue = fc.oneof(
  fc.integer({ min: -5000, max: 5_000_000 }),
  fc.integer({ min: -99_999, max: 99_999_999 }).map((thousandths) => thousandths / 1000),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  fc.constant(null),
);
const rowsOf = (label: fc.Arbitrary<string>): fc.Arbitrary<[string, number | null, number | null][]> =>
  fc.array(fc.tuple(label, anyValue, anyValue), { minLength: 1, maxLength: 8 });

function expectRows(result: ReturnType<typeof read>, rows: [string, number | null, number | null][]): void {
  expect(result.diagnostics.filter(({ code }) => code !== 'quoted-rows')).toEqual([]);
  expect(labelsOf(columnIn(result, 'name'))).toEqual(rows.map(([label]) => label));
  expect([...columnIn(result, 'a').values]).toEqual(rows.map(([, a]) => a ?? Number.NaN));
  expect([...columnIn(result, 'b_ms').values]).toEqual(rows.map(([, , b]) => b ?? Number.NaN));
}

const anyDialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom<BufferEncoding>('utf8', 'utf16le'),
  bom: fc.constantFrom('', '\ufeff'),
  above: fc.constantFrom('', 'Results\n\n', '# made by us, today\n'),
  quotesAll: fc.boolean(),
  hasIndex: fc.boolean(),
  decimal: fc.constantFrom<'.' | ','>('.', ','),
  groups: fc.boolean(),
});

test('any table in any dialect reads back equal', () => {
  const names = anyLabel.map((label) => `n${label}n`).filter((label) => label !== 'nan');
  fc.assert(
    fc.property(rowsOf(names), anyDialect, (someRows, dialect) => {
      const { delimiter, decimal } = dialect;
      // This row shows which mark is the decimal one.
      const rows: typeof someRows = [...someRows, ['last', 1234.5, 1234.5]];
      const spell = (value: number | null): string =>
        String(value ?? '')
          .replace(/^-?\d+/, (whole) => (dialect.groups ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole))
          .replace(/[.,]/g, (mark) => (decimal === '.' ? mark : mark === '.' ? ',' : '.'));
      const quoted = (cell: string): string =>
        dialect.quotesAll || cell.includes(delimiter) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const lines = [['name', 'a', 'b_ms'], ...rows.map(([label, a, b]) => [label, spell(a), spell(b)])].map(
        (cells, at) => [...(dialect.hasIndex ? [at ? String(at - 1) : ''] : []), ...cells].map(quoted).join(delimiter),
      );
      const text = (dialect.bom + dialect.above + lines.join('\n')).replaceAll('\n', dialect.lineEnd);
      expectRows(read(Buffer.from(text, dialect.encoding)), rows);
    }),
    RUNS,
  );
});

test('any table as JSON Lines reads back equal', () => {
  fc.assert(
    fc.property(rowsOf(anyLabel.map((label) => `x${label}`)), (rows) => {
      expectRows(read(rows.map(([name, a, b_ms]) => JSON.stringify({ name, a, b_ms })).join('\n')), rows);
    }),
    RUNS,
  );
});

test('any table that is written reads back equal', () => {
  fc.assert(
    fc.property(rowsOf(anyLabel), (rows) => expectRows(read(writeCsv(['name', 'a', 'b_ms'], rows)), rows)),
    RUNS,
  );
});

test('mutated bytes give a table or an error, never an exception', () => {
  const samples = [
    'Title\nname,time_ms,n\n"a, b",1.5,"4,250"\n#1,960us,n/a\nTotal,2.46,4250\n',
    'sep=;\r\n;name;t\r\n;;ms\r\n0;é;1.234,5\r\n1;b;12%\r\n',
    '[{"a":1.10,"b":{"c":[1,"\\u00e9"]}},\n{"a":NaN,"d":null}]\n',
  ];
  const anyByte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\t\n\r#{}[]\\.-e0 ')));
  const edit = fc.record({ at: fc.nat(80), cut: fc.nat(4), put: fc.array(anyByte, { maxLength: 3 }) });
  fc.assert(
    fc.property(fc.constantFrom(...samples), fc.array(edit, { maxLength: 5 }), (sample, edits) => {
      const bytes = [...Buffer.from(sample)];
      for (const { at, cut, put } of edits) bytes.splice(at, cut, ...put);
      const result = read(Uint8Array.from(bytes));
      expect(result.diagnostics.some(({ severity }) => severity === 'error')).toBe(result.table === null);
      for (const { line } of result.diagnostics) expect(line).toBeGreaterThanOrEqual(1);
      for (const column of result.table?.columns ?? []) {
        expect(labelsOf(column)).toHaveLength(tableIn(result).rowCount);
        expect(column.values.some((value) => Math.abs(value) === Infinity)).toBe(false);
      }
    }),
    { ...RUNS, numRuns: 3000 },
  );
});
