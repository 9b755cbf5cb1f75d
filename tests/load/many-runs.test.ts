import { expect, test } from 'vitest';
import { loadHub } from '../../src/load/hub.ts';
import { tempHub } from '../support/hub.ts';

const YAML = { 'data/d.yaml': 'runs: { by: commit, date: when, subject: message }' };
const CSV = `commit,when,message,scenario_id,time_ms
bbb,2026-01-02,"Second, faster",a,2
bbb,,,b,4
0123,2026-01-01,First,a,1
aaa,2026-01-02,Third,a,3
0123,2026-01-01,First,b,5
zzz,1767484800000,Last,a,
`;

const described = ({ runs }) =>
  runs.map(({ id, meta, table }) => [
    id,
    meta.date,
    meta.subject,
    table.columns.map(({ name }) => name).join(),
    [...table.columns[1].values].map((value, row) => `${table.lineOf(row)}:${value}`).join(),
  ]);

test.each([
  ['whole', undefined],
  ['run by run', (runs) => new Set(runs.map(({ id }) => id))],
])('one file holds many runs, by date and then in its order, when read %s', (_, choice) => {
  const hub = loadHub(tempHub({ ...YAML, 'data/d.csv': CSV }), undefined, choice);
  const dataset = hub.datasets.get('d');
  expect(hub.diagnostics).toEqual([]);
  expect(described(dataset)).toEqual([
    ['0123', '2026-01-01', 'First', 'scenario_id,time_ms', '4:1,6:5'],
    ['bbb', '2026-01-02', 'Second, faster', 'scenario_id,time_ms', '2:2,3:4'],
    ['aaa', '2026-01-02', 'Third', 'scenario_id,time_ms', '5:3'],
    ['zzz', '2026-01-04T00:00:00Z', 'Last', 'scenario_id,time_ms', '7:NaN'],
  ]);
  expect(dataset.published.meta.commit).toBe('zzz');
});

test('a file without the column is one run, and a YAML beside a file describes all its runs', () => {
  const files = { ...YAML, 'data/d/all.csv': CSV, 'data/d/all.yaml': 'host: ci' };
  const { runs } = loadHub(tempHub({ ...files, 'data/d/2026-02-01.csv': 'scenario_id,time_ms\na,1\n' })).datasets.get(
    'd',
  );
  expect(runs.map(({ id, meta }) => [id, meta.host]).slice(-2)).toEqual([
    ['zzz', 'ci'],
    ['2026-02-01', undefined],
  ]);
});

test.each([
  ['unnamed-run', 'data/d.csv', 3, { 'data/d.csv': CSV.replace('bbb,,,', ',,,') }],
  ['invalid-date', 'data/d.csv', 5, { 'data/d.csv': CSV.replace('2026-01-02,Third', '01/02/2026,Third') }],
  ['mixed-run', 'data/d.csv', 2, { 'data/d.csv': CSV.replace('bbb,,,', 'bbb,,Other,') }],
  ['unknown-column', 'data/d.yaml', 1, { 'data/d.csv': CSV.replace('commit', 'comit') }],
  ['duplicate-name', 'data/d/b.csv', 1, { 'data/d/a.csv': CSV, 'data/d/b.csv': CSV.split('bbb,,,')[0] }],
])('%s', (code, file, line, files) => {
  expect(loadHub(tempHub({ ...YAML, ...files })).diagnostics).toMatchObject([{ code, file, line }]);
});
