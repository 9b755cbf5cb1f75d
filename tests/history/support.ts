// All histories in these tests are invented.

export const sha = (run: number): string => `${run.toString(16).padStart(4, '0')}abc`.padEnd(40, 'd');

/** One run as github-action-benchmark records it. */
export const entry = (run: number, tool: string | undefined, benches: object[], commit = {}) => ({
  commit: {
    author: { email: 'author@example.invalid', name: 'The Author', username: 'the-author' },
    id: sha(run),
    message: `Change ${run}\n\nSigned-off-by: The Author <author@example.invalid>`,
    timestamp: '2020-01-01T00:00:00Z',
    url: `https://example.invalid/o/r/commit/${sha(run)}`,
    ...commit,
  },
  date: Date.UTC(2026, 0, 1 + run, 12),
  tool,
  benches,
});

export const dataJs = (entries: Record<string, object[]>): string =>
  `window.BENCHMARK_DATA = ${JSON.stringify({ lastUpdate: 1, repoUrl: 'https://example.invalid/o/r', entries }, null, 2)}`;

/** Runs of benchmarks with a ripple of 1%. `nanoseconds` gives each its level, or nothing where a run lacks it. */
export const cargoRuns = (count: number, names: string[], nanoseconds: (name: string, run: number) => number | null) =>
  Array.from({ length: count }, (_, run) =>
    entry(
      run,
      'cargo',
      names.flatMap((name, at) => {
        const level = nanoseconds(name, run);
        return level === null
          ? []
          : { name, value: level * (1 + (((run + at) * 7) % 5) / 400), range: '± 1', unit: 'ns/iter' };
      }),
    ),
  );
