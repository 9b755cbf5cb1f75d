import { describe, expect, test } from 'vitest';
import { filledIn } from '../../src/cli/measure/placeholders.ts';
import { planStudy } from '../../src/cli/measure/plan.ts';
import { schedule } from '../../src/cli/measure/schedule.ts';
import { loadHub } from '../../src/load/hub.ts';
import { type Files, tempHub } from '../support/hub.ts';

const DATA = { 'data/d.csv': 'codec,size,host,time_ms\na,1,lab,5\na,1,lab,6\na,2,lab,7\nb,1,lab,8\n' };

function jobsOf(command: string[], figure: string, files: Files = {}) {
  const hub = tempHub({
    'data/d.yaml': `measure:\n  command: ${JSON.stringify(command)}\n`,
    'content/studies/s.mdx': `---\ntitle: S\ndata: d\nfigures:\n  f: { y: time_ms, ${figure} }\n---\n`,
    ...files,
  });
  return planStudy(loadHub(hub), 's').plans.flatMap(({ jobs }) => jobs);
}

const commandsOf = (command: string[], figure: string, files?: Files): string[] =>
  jobsOf(command, figure, files).map(({ shared }) => filledIn(command, shared).join(' '));

describe('the scenarios', () => {
  const both = ['{codec}', '{size}'];
  test('are those of the published run, each once, without what only describes that run', () => {
    expect(jobsOf(both, 'x: size, series: codec', DATA).map(({ name }) => name)).toEqual([
      'size=1, codec=a',
      'size=2, codec=a',
      'size=1, codec=b',
    ]);
  });

  test('take in a value that only the figure names, but no pair that was left out on purpose', () => {
    expect(commandsOf(both, 'x: size, series: codec, where: { size: [2, 9] }', DATA)).toEqual(['a 2', 'a 9', 'b 9']);
  });

  test('come from the figure when there is no run yet', () => {
    expect(commandsOf(both, 'x: size, order: [1, 2], where: { codec: [a, b] }')).toEqual(['a 1', 'a 2', 'b 1', 'b 2']);
    expect(commandsOf(['{scenario_id}'], 'x: scenario_id, scenarios: [p, q]')).toEqual(['p', 'q']);
    expect(() => jobsOf(both, 'x: size, where: { codec: a }')).toThrow('needs {size}');
  });
});

describe('placeholders', () => {
  test.each([
    ['--size={size}', '--size=$(id) {size}'],
    ['{"n":{size}}', '{"n":$(id) {size}}'],
    ['{{size}}', '{size}'],
    ['print({size_bytes}); const { size } = x', 'print({size_bytes}); const { size } = x'],
    ['%{time_total}', '%{time_total}'],
    ['{{.Name}}', '{{.Name}}'],
    [`echo $\{size}`, `echo $\{size}`],
  ])('fill %s', (argument, filled) => {
    expect(commandsOf([argument], 'x: size, where: { size: "$(id) {size}" }')).toEqual([filled]);
  });

  test.each(['{szie}', '--n={sizes}', 'sleep {siez}'])('refuse %s, with the nearest', (argument) => {
    const problem = {
      diagnostics: [
        expect.objectContaining({
          code: 'unknown-placeholder',
          line: 2,
          fix: expect.stringContaining('Did you mean {size}'),
        }),
      ],
    };
    expect(() => jobsOf(['x', argument], 'x: size', DATA)).toThrow(expect.objectContaining(problem));
  });
});

test('each round has every job once, in an order that the seed decides', () => {
  const jobs = jobsOf(['{size}'], 'x: size, where: { size: [1, 2, 3, 4, 5] }');
  const orders = (seed: number): string[] =>
    schedule(jobs, 0, 6, seed).map((round) => round.jobs.map(({ shared }) => shared.get('size')).join(''));
  expect(orders(1).map((order) => [...order].sort().join(''))).toEqual(Array(6).fill('12345'));
  expect(new Set(orders(1)).size).toBeGreaterThan(1);
  expect(orders(1)).toEqual(orders(1));
  expect(orders(1)).not.toEqual(orders(2));
});
