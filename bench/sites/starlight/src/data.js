import { readFileSync } from 'node:fs';
import Papa from 'papaparse';

const tables = new Map();

export function rowsOf(data) {
  if (!tables.has(data)) {
    const text = readFileSync(`public/data/${data}.csv`, 'utf8');
    tables.set(data, Papa.parse(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data);
  }
  return tables.get(data);
}

export function quotient({ data, of, to }) {
  const value = (variant) => rowsOf(data).find((row) => row.variant === variant).throughput_qps;
  return value(of) / value(to);
}
