import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { toCsv, writeFile } from '../support/files.js';

export const README_ROWS = 40;
const TOOLS = 8;

const README = `# A project

<!-- perfhub: <Figure id="speed" data="results.csv" x="tool" y="time_s" sort="best" /> -->
<!-- /perfhub -->

The first is <!-- perfhub: <Speedup of="tool-1" to="tool-2" /> --><!-- /perfhub --> as fast as the second, and
so <!-- perfhub: <Claim of="tool-1" is="best"> -->the fastest of them<!-- /perfhub -->.
`;

/** A README and a small table of invented results, with no hub. */
export function writeReadme(folder) {
  const rows = Array.from({ length: README_ROWS }, (_, row) => ({
    tool: `tool-${(row % TOOLS) + 1}`,
    time_s: (row % TOOLS) + 1 + ((row * 7) % 5) / 100,
  }));
  rmSync(join(folder, 'perfhub'), { recursive: true, force: true });
  writeFile(folder, 'results.csv', toCsv(rows));
  writeFile(folder, 'README.md', README);
}
