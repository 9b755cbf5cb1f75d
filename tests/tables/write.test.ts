import { expect, test } from 'vitest';
import { writeCsv } from '../../src/tables/write.ts';
import { cellsIn, read } from './helpers.ts';

test('numbers are unrounded, and what is not measured is empty', () => {
  const rows = [
    ['a', 76269.905932],
    ['b, "c"', 1e-9],
    ['d', null],
    ['e', Number.NaN],
  ];
  expect(writeCsv(['name', 'v'], rows)).toBe('name,v\na,76269.905932\n"b, ""c""",1e-9\nd,\ne,\n');
});

test('formulas are neutralised, and negative numbers stay numbers', () => {
  const cells = ['=1+1', '+A1', '-A1', '@SUM(A1)', '\t=1', '-2+3', -2.5, '-2.5', '-1e-9'];
  expect(
    writeCsv(
      ['=x'],
      cells.map((cell) => [cell]),
    ).split('\n'),
  ).toEqual(["'=x", "'=1+1", "'+A1", "'-A1", "'@SUM(A1)", '"\'\t=1"', "'-2+3", '-2.5', '-2.5', '-1e-9', '']);
});

const AWKWARD = [
  ...['#1', '# note', '// x', 'Total', 'mean', 'sep=;', '4,250', '0,5', '1 024', '−5', '<<<<<<<', '>>>>>>> x'],
  ...['=1+1', "'=1+1", "'a", '-', '-O2', '```', '---', '{"a":1}', '<html>', 'a;b', 'a|b', 'a, "b"', 'x\ny', 'ms'],
];

test.each(AWKWARD)('%j reads back as a label, first and last', (label) => {
  for (const labels of [
    [label, '7', '8'],
    ['7', '8', label],
    ['a', 'b', label],
  ]) {
    const rows = labels.map((text, row) => [text, ['1.5', '2', '3.5'][row] ?? '']);
    const result = read(writeCsv(['name', 'time'], rows));
    expect([cellsIn(result), result.diagnostics]).toEqual([[['name', 'time'], ...rows], []]);
  }
});

test.each(AWKWARD)('%j reads back as the name of a column', (name) => {
  const result = read(
    writeCsv(
      [name, 'time'],
      [
        ['a', 1],
        ['b', 2],
      ],
    ),
  );
  expect(cellsIn(result)).toEqual([
    [name, 'time'],
    ['a', '1'],
    ['b', '2'],
  ]);
});
