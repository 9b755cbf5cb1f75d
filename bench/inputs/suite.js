// Many systems on many tests. All of it is invented, and the same on every run.
import { randomLcg, randomNormal } from 'd3-random';
import { writeFile } from '../support/files.js';
import { lines, writeStudy } from './large.js';

export const SUITE_SYSTEMS = 100;
export const SUITE_ROUNDS = 3;

/** Writes a ranking over so many rows. Each system has a pace and its own luck on each test, and one result in 97 failed. */
export function writeSuite(folder, rows) {
  const normal = randomNormal.source(randomLcg(0.42))(0, 1);
  const results = lines(rows / SUITE_ROUNDS, (index) => {
    const [system, test] = [index % SUITE_SYSTEMS, Math.floor(index / SUITE_SYSTEMS)];
    const time = (1 + (test % 37)) * (1 + system / 10) * Math.exp(0.4 * normal());
    const round = () => (index % 97 === 96 ? '[timeout]' : (time * Math.exp(0.02 * normal())).toPrecision(6));
    const name = `system-${system},group-${Math.floor(test / 20)}/test-${test}`;
    return Array.from({ length: SUITE_ROUNDS }, () => `${name},${round()}`).join('\n');
  });
  writeFile(folder, 'data/large.csv', `system,test,time_ms\n${results}`);
  writeStudy(
    folder,
    'kind: ranking, x: system, over: test, y: time_ms, missing: skip',
    `<Claim of="system-0" is="top" value="5">system-0 is near the top, at <Value of="system-0" /></Claim>.
<Claim of="system-0" is="better" to="system-50" />.`,
  );
}
