// Hubs that each pass one limit, with the diagnostic that must refuse them.
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from '../support/files.js';
import { lines, writeStudy } from './large.js';

function writeTable(folder, text, kind = 'bar') {
  writeFile(folder, 'data/large.csv', text);
  writeStudy(folder, `kind: ${kind}, x: size, y: time_ms`);
}

const distinctRows = () => `size,time_ms\n${lines(4_000_000, (index) => `${index + 1},${1 + (index % 97)}`)}`;

export const OVER_LIMIT = {
  '600 MB file': {
    code: 'file-too-large',
    write(folder) {
      writeTable(folder, 'size,time_ms\n');
      truncateSync(join(folder, 'data/large.csv'), 600e6);
    },
  },
  '6 million rows': {
    code: 'too-many-rows',
    write: (folder) => writeTable(folder, `size,time_ms\n${'1024,12.5\n'.repeat(6_000_000)}`),
  },
  '100k columns': {
    code: 'too-many-columns',
    write(folder) {
      const names = Array.from({ length: 100_000 }, (_, index) => `c${index}`);
      writeTable(folder, `size,time_ms,${names.join(',')}\n${`1,2${',3'.repeat(names.length)}\n`.repeat(100)}`);
    },
  },
  '4 million bars': { code: 'too-many-points', write: (folder) => writeTable(folder, distinctRows()) },
  '4 million points': { code: 'too-many-points', write: (folder) => writeTable(folder, distinctRows(), 'line') },
  'a billion YAML aliases': {
    code: 'yaml-too-complex',
    write(folder) {
      writeTable(folder, 'size,time_ms\n1,2\n');
      const levels = lines(9, (level) => `a${level + 1}: &a${level + 1} [${Array(10).fill(`*a${level}`).join(', ')}]`);
      writeFile(folder, 'data/large.yaml', `a0: &a0 [x]\n${levels}`);
    },
  },
};
