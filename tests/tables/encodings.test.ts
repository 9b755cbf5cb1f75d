import { expect, test } from 'vitest';
import { importResults } from '../../src/importers/import.ts';
import { decodeText } from '../../src/tables/decode.ts';
import { briefly, cellsIn, read } from './helpers.ts';

// The bytes come from Python's codecs.
test.each([
  [
    'Shift JIS',
    '名前,時間\nクイックソート,1\n表計算,2',
    '96bc914f2c8e9e8ad40a834e83438362834e835c815b83672c310a955c8c768e5a2c32',
  ],
  ['EUC-JP', '名前,時間\nクイック,1\nマージ,2', 'ccbec1b02cbbfeb4d60aa5afa5a4a5c3a5af2c310aa5dea1bca5b82c32'],
  [
    'ISO-2022-JP',
    '名前,時間\nクイック,1\nマージ,2',
    '1b24424c3e41301b28422c1b24423b7e34561b28420a1b2442252f25242543252f1b28422c310a1b2442255e213c25381b28422c32',
  ],
  ['GBK', '算法,耗时\n快速排序,1\n时,2', 'cbe3b7a82cbac4cab10abfeccbd9c5c5d0f22c310acab12c32'],
  ['Big5', '名稱,時間\n快速排序,1\n功能,2', 'a657bad92caec9b6a10aa7d6b374b1c6a7c72c310aa55cafe02c32'],
  ['EUC-KR', '이름,시간\n퀵정렬,1\n병합,2', 'c0ccb8a72cbdc3b0a30ac4fcc1a4b7c42c310abab4c7d52c32'],
  ['Windows-1251', 'имя,время\nбыстрая,1\nслияние,2', 'e8ecff2ce2f0e5ecff0ae1fbf1f2f0e0ff2c310af1ebe8ffede8e52c32'],
  ['KOI8-R', 'имя,время\nбыстрая,1\nслияние,2', 'c9cdd12cd7d2c5cdd10ac2d9d3d4d2c1d12c310ad3ccc9d1cec9c52c32'],
  [
    'Windows-1250',
    'miasto,szybkość\nŁódź,1\nGdańsk,2',
    '6d696173746f2c737a79626b6f9ce60aa3f3649f2c310a476461f1736b2c32',
  ],
  [
    'Windows-1253',
    'Όνομα,Χρόνος\nγρήγορη,1\nταξινόμηση,2',
    'bcedefece12cd7f1fcedeff20ae3f1dee3eff1e72c310af4e1eee9edfcece7f3e72c32',
  ],
  ['Windows-1252', 'Größe,Durée (µs)\næøå,1\nÄÖÜ,2', '4772f6df652c447572e9652028b573290ae6f8e52c310ac4d6dc2c32'],
])('%s is read', (_name, text, hex) => {
  const result = read(Buffer.from(hex, 'hex'));
  expect(cellsIn(result)).toEqual(text.split('\n').map((line) => line.split(',')));
  expect(result.diagnostics).toEqual([]);
});

test('an encoding is found far into a file, and holds to its end', () => {
  const row = Buffer.from('834e83438362834e835c815b83672c310d', 'hex');
  const text = decodeText(Buffer.concat([Buffer.from('a,1\r'.repeat(20_000)), ...Array(9000).fill(row)]), 'a.csv');
  expect(new Set(text.trimEnd().split('\n'))).toEqual(new Set(['a,1', 'クイックソート,1']));
});

test('a word that reads in two encodings warns in a stored file, and stops an import', () => {
  const bytes = Buffer.from('6e616d652c74696d655f6d730a612c310aecf12c32', 'hex');
  expect(briefly(read(bytes).diagnostics)).toEqual(['warning unclear-encoding 3']);
  const { imported, diagnostics } = importResults(bytes, { file: 'a.csv' });
  expect(imported).toBeNull();
  expect(diagnostics[0]?.message).toContain('"мс" in Windows-1251');
});
