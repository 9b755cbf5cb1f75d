import Papa from 'papaparse';

export const writeCsv = (header: string[], rows: (string | number | null)[][]): string =>
  `${Papa.unparse([header, ...rows], { newline: '\n' })}\n`;
