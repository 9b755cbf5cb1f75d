import { type Diagnostic, error } from '../base/diagnostics.ts';

const SAVE_AS_CSV =
  'Choose File > Save As > "CSV UTF-8" in the spreadsheet program. `perfhub import` also reads an .xlsx that has no password.';
const UNPACK = 'Unpack it, and use the text file inside.';

const SIGNATURES: [start: RegExp, what: string, fix: string][] = [
  [/^504b0304/, 'a zip archive', UNPACK],
  [/^(?:1f8b|28b52ffd|fd377a585a00|425a683.314159)/, 'compressed', UNPACK],
  [/^5041523115/, 'a Parquet file', 'Export it as CSV or JSON Lines.'],
  [/^53514c69746520666f726d6174203300/, 'an SQLite database', 'Export the table as CSV or JSON Lines.'],
  [/^255044462d/, 'a PDF', 'Use the data that it was made from, as CSV or JSON Lines.'],
];

/** Recognises by its first bytes a file that is not the text which its name promises. */
export function findForeignFormat(bytes: Uint8Array, file: string): Diagnostic | null {
  const place = { file, line: 1 };
  const hex = Array.from(bytes.subarray(0, 16), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const startsWith = (text: string): boolean => [...text].every((char, at) => bytes[at] === char.charCodeAt(0));
  const isZippedSheet =
    hex.startsWith('504b0304') &&
    (/\.(?:xls[xmb]|ods|numbers)$/i.test(file) ||
      /Content_Types|_rels\/|docProps\/|xl\/|opendocument/.test(String.fromCharCode(...bytes.subarray(0, 2000))));
  if (isZippedSheet || hex.startsWith('d0cf11e0')) {
    return error('spreadsheet-file', place, 'This is a workbook (.xlsx, .xls or .ods), not a text file.', SAVE_AS_CSV);
  }
  if (startsWith('version https://git-lfs.github.com/spec/')) {
    return error(
      'lfs-pointer',
      place,
      'This is a Git LFS pointer, not the file that it points to.',
      'Run `git lfs pull`. In GitHub Actions, give actions/checkout the option `lfs: true`.',
    );
  }
  const [, what, fix] = SIGNATURES.find(([start]) => start.test(hex)) ?? [];
  if (!what || !fix) return null;
  const hint = what === 'a zip archive' ? ' If it is an .xlsx workbook, save it as CSV.' : '';
  return error('binary-file', place, `The file is ${what}, not text.`, fix + hint);
}
