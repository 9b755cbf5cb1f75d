import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { decodeText, findMergeMarker } from '../../src/tables/decode.ts';
import { tableFromRows } from '../../src/tables/from-rows.ts';
import { MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_LENGTH, MAX_ROWS } from '../../src/tables/limits.ts';
import { briefly, cellsIn, columnIn, read } from './helpers.ts';

const bytes = (text: string): Buffer => Buffer.from(text, 'latin1');
const names = (count: number): string[] => Array.from({ length: count }, (_, index) => `c${index}`);

test.each<[string, string | Uint8Array, string, string]>([
  ['an empty file', '', 'empty-file 1', 'empty'],
  ['only a BOM and blank lines', '\ufeff \n\n', 'empty-file 1', 'empty'],
  ['only comments', '# soon, we hope\n', 'empty-file 1', 'empty'],
  ['only a header', 'Title\nname,time\n', 'no-rows 2', 'no rows'],
  ['no header', '1,2\n3,4', 'no-header 1', 'names each column'],
  ['columns aligned with spaces', 'name   time\nfast   12\nslow   15', 'no-separator 1', 'commas'],
  ['a workbook', bytes('PK\x03\x04\x14\0\0\0[Content_Types].xml'), 'spreadsheet-file 1', 'Save As'],
  ['an old workbook', bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'), 'spreadsheet-file 1', 'CSV'],
  ['a compressed file', gzipSync('a,b\n1,2'), 'binary-file 1', 'Unpack'],
  ['an image', bytes('\x89PNG\r\n\x1a\n\0\0\0\rIHDR'), 'binary-file 3', 'binary'],
  ['control characters', bytes('\x01\x02\x03\x04\xfe'), 'binary-file 1', 'binary'],
  ['zeros left by a crash', 'name,time\na,1\nb,1\0\0\0\0', 'binary-file 3', 'NUL'],
  [
    'an LFS pointer',
    'version https://git-lfs.github.com/spec/v1\noid sha256:4d\nsize 9\n',
    'lfs-pointer 1',
    'lfs pull',
  ],
  ['a web page', '\n<!DOCTYPE html>\n<html>', 'not-a-table 1', 'raw file'],
  ['merge markers', 'a,b\n<<<<<<< HEAD\nx,1\n=======\nx,2\n>>>>>>> other\n', 'merge-conflict 2', 'merge'],
  ['an unclosed quote', 'a,b\nx,1\n"y,2\nz,3\n', 'unclosed-quote 3', 'y,2'],
  ['a quote that a later one closes', 'a,b\n"x,1\n"y",2\n', 'unclosed-quote 2', 'x,1'],
  ['an unclosed quote in the header', 'a,"b\nx,1\ny,2\n', 'unclosed-quote 1', 'quote'],
  ['an extra cell', 'a,b\nx,1\ny,4,250\n', 'extra-cells 3', '"250"'],
  ['an extra cell in the only row', 'a,b\nx,4,250\n', 'extra-cells 2', '"250"'],
  ['an extra cell beside what looks like an index', 'threads,time\n1,1,5\n', 'extra-cells 2', '"5"'],
  ['a split number that fills an empty cell', 'a,b,c\nx,4,250,\ny,980,\n', 'extra-cells 2', 'quotes'],
  ['a split number under no name', 'a,b,\nx,980,\ny,4,250\n', 'unnamed-column 3', '"250"'],
  ['a row cut short', 'a,b,c\nx,1,2\ny,1', 'missing-cells 3', '"c"'],
  ['duplicate headers', 'name,Time ms,time_ms\nx,1,2', 'duplicate-column 1', 'Columns 2 and 3'],
  ['a second header with more columns', 'a,b\nx,1\n\na,b,c\ny,1,2', 'header-changed 4', 'line 1'],
  ['a second header with another unit', 'a,b,t_ms\nx,1,2\na,b,t_us\ny,1,2', 'header-changed 3', 'line 1'],
  ['a JSON line cut short', '{"a":1}\n{"a":2,"b', 'truncated-json 2', 'cut short'],
  ['a JSON array cut short', '[\n{"a":1},\n{"a":2},', 'truncated-json 3', 'cut short'],
  ['a JSON line cut short in the middle', '{"a":1,\n{"a":2}', 'invalid-json 1', 'a key'],
  ['a log line among JSON', '{"a":1}\nwarming up\n{"a":2}', 'invalid-json 2', 'warming up'],
  ['a decimal comma in JSON', '{"a":1,5}', 'invalid-json 1', 'character 8'],
  ['a bad escape in JSON', '{"a":"C:\\x"}', 'invalid-json 1', 'escapes'],
  ['a JSON key twice', '{"a":1}\n{"a":1,"A":2}', 'duplicate-column 2', '"a" and "A"'],
  ['JSON nested too deeply', `{"a":${'['.repeat(100_000)}`, 'invalid-json 1', 'limit'],
  ['too many columns', `${names(MAX_COLUMNS + 1).join()}\n1`, 'too-many-columns 1', '1,000'],
  [
    'too many keys',
    names(2000)
      .map((key) => `{"${key}":1}`)
      .join('\n'),
    'too-many-columns 1001',
    '1,000',
  ],
  ['too long a row', `a,b\nx,${'y'.repeat(MAX_ROW_LENGTH * 1.1)}`, 'row-too-long 2', '10 MB'],
])('%s is refused', (_, content, fault, words) => {
  const { table, diagnostics } = read(content);
  expect([table, briefly(diagnostics)]).toEqual([null, [`error ${fault}`]]);
  expect(`${diagnostics[0]?.file} ${diagnostics[0]?.message} ${diagnostics[0]?.fix}`).toMatch(/^a\.csv /);
  expect(`${diagnostics[0]?.message} ${diagnostics[0]?.fix}`).toContain(words);
});

test('files past the limits of size, rows and cells are refused', () => {
  const codeOf = (content: string | Uint8Array): string | undefined => read(content).diagnostics[0]?.code;
  expect(codeOf(new Uint8Array(MAX_FILE_BYTES + 1))).toBe('file-too-large');
  expect(codeOf(`a,b\n${'1,2\n'.repeat(MAX_ROWS + 2000)}`)).toBe('too-many-rows');
  expect(codeOf(`${names(MAX_COLUMNS).join()}\n${'1,2\n'.repeat(60_000)}`)).toBe('too-many-cells');
});

test('a fault on every row gives three diagnostics and a count', () => {
  const { diagnostics } = read(`a,b\n${'x,1,5\n'.repeat(5000)}`);
  expect(briefly(diagnostics)).toEqual(['error extra-cells 2', 'error extra-cells 3', 'error extra-cells 4']);
  expect(diagnostics[2]?.message).toContain('4997 more');
});

test.each([
  ['numbered labels', 'a,b\n#1,5\nC#,6\n#3,7', 'a,b|#1,5|C#,6|#3,7', []],
  ['a # on every label', 'a,b\n#red,5\n#blue,6', 'a,b|#red,5|#blue,6', []],
  ['a quoted #', 'a,b\nx,5\n"# y",6', 'a,b|x,5|# y,6', []],
  ['a row that may be switched off', 'a,b\nx,5\n#y,6', 'a,b|x,5|#y,6', ['hash-row 3']],
  ['a # among numbers', 'a,b\n2,5\n#4,6', 'a,b|2,5|#4,6', ['hash-row 3']],
  ['a row in a comment', 'a,b\nx,5\n# y,6', 'a,b|x,5', ['commented-row 3']],
  ['a row cut short in its label', 'a,b\nx,5\nslo', 'a,b|x,5', ['skipped-line 3']],
  ['a row with another separator', 'a,b\nx,5\n\ny;6', 'a,b|x,5', ['skipped-line 4']],
  ['a heading inside the table', 'a,b\nx,5\n\nWarm\ny,6', 'a,b|x,5|y,6', ['skipped-line 4']],
  ['a row without its last text', 'a,b,c\nx,5,ok\ny,6', 'a,b,c|x,5,ok|y,6,', ['short-row 3']],
  ['an earlier table', 'x,t_ms\np,1\n\na,b,c\nx,5,6', 'a,b,c|x,5,6', ['skipped-line 2']],
  ['notes under no name', 'a,b,\nx,5,cold', 'a,b,column_3|x,5,cold', ['unnamed-column 2']],
  ['rows between two quotes', 'a,b\n"x,1\n27",2', 'a,b|x,1\n27,2', ['quoted-rows 2']],
])('nothing is lost in silence with %s', (_, text, cells, warnings) => {
  const result = read(text);
  expect(cellsIn(result).join('|')).toBe(cells);
  expect(briefly(result.diagnostics)).toEqual(warnings.map((warning) => `warning ${warning}`));
});

describe('JSON Lines', () => {
  test('flattens objects, keeps numbers as typed, and takes any key', () => {
    const text = '{"v":1.10,"t":{"p50":1,"x":{"y":true}},"__proto__":"a"}\n{}\n{"v":1.9,"tags":["a", {"b":1}]}';
    expect(cellsIn(read(text))).toEqual([
      ['v', 't.p50', 't.x.y', '__proto__', 'tags'],
      ['1.10', '1', 'true', 'a', ''],
      ['1.9', '', '', '', '["a", {"b":1}]'],
    ]);
  });

  test('does not take Infinity as a number', () => {
    expect(briefly(columnIn(read('{"a":1}\n{"a":-Infinity}'), 'a').problems)).toEqual(['error not-a-number 2']);
  });

  test('is expected of a .jsonl file', () => {
    expect(briefly(read('a,b\n1,2', { file: 'a.JSONL' }).diagnostics)).toEqual(['error invalid-json 1']);
  });
});

describe('tableFromRows', () => {
  test('types cells as a file would, and keeps every row', () => {
    const rows = [
      ['#a', '960us'],
      ['b', ' 1.040 '],
      ['total', '2'],
    ];
    const result = tableFromRows(['name', 'time_ms'], rows, { file: 'out.json' });
    expect([[...columnIn(result, 'time_ms').values], result.diagnostics]).toEqual([[0.96, 1.04, 2], []]);
  });

  test('refuses rows of another width', () => {
    const { table, diagnostics } = tableFromRows(['a', 'b'], [['1'], ['1', '2', '3']], { file: 'out.json' });
    expect([table, briefly(diagnostics)]).toEqual([null, ['error missing-cells 2', 'error extra-cells 3']]);
  });
});

describe('other text', () => {
  test('may be empty, coloured, or in Windows-1252', () => {
    expect(decodeText(new Uint8Array(), 'a.mdx')).toBe('');
    expect(decodeText(bytes('\x1b[1mok\x1b[0m\r'), 'out.txt')).toBe('\x1b[1mok\x1b[0m\n');
    expect(decodeText(bytes('\x93a\x94 \x96 5 \xb5s\r\n'), 'a.yaml')).toBe('“a” – 5 µs\n');
  });

  test('has a merge marker only where git would put one', () => {
    expect(findMergeMarker('Title\n=======\n\na <<<<<<< b\n', 'a.md')).toBeNull();
    expect(findMergeMarker('a\n>>>>>>> theirs\n', 'a.md')).toMatchObject({ file: 'a.md', line: 2 });
  });
});
