import { expect, test } from 'vitest';
import { chartsOf, figureCsv } from '../../src/kinds/present.ts';
import { rounds, study } from '../engine/support.ts';
import { cells, claims, notes, verdicts } from './support.ts';

const DISTRIBUTION = 'kind: distribution, x: name, y: time_ms';
const marksOf = ({ figure }) => chartsOf(figure, [figure])[0].bands.map(({ marks }) => marks.map(({ type }) => type));

test('a box has the quartiles that NumPy gives, and counts its outliers', () => {
  const result = study(
    rounds({ a: [4, 1, 9, 2, 30, 7, 3, 8, 5, 6], b: [52, 50, 51] }),
    DISTRIBUTION,
    claims('of="a" is="better" to="b"'),
  );
  expect(result.json.points).toMatchObject([
    { value: 5.5, q1: 3.25, q3: 7.75, outliers: 1 },
    { value: 51, q1: null, outliers: null },
  ]);
  expect(cells(result)[0]).toEqual(['a', '1.0', '3.3', '5.5', '7.8', '30.0', '10', '1']);
  expect(notes(result)).toContain('There is no box for b');
  expect(verdicts(result)).toEqual(['holds']);
});

test('many rounds are drawn as a density, and all are in the download', () => {
  const many = Array.from({ length: 200 }, (_, index) => 100 + ((index * 37) % 41));
  const result = study(rounds({ many, few: [3, 1, 2, 5, 4] }), DISTRIBUTION);
  expect(marksOf(result).map((types) => types[0])).toEqual(['area', 'dot']);
  expect(figureCsv(result.figure)).toBe(rounds({ many, few: [3, 1, 2, 5, 4] }));
});
