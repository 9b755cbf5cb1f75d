import { attempt, type Diagnostic } from '../../base/diagnostics.ts';
import type { Figure } from '../figure.ts';

/** Reports the runs in which a figure's measurements cannot be read. They are not published, so they only leave a gap. */
export function checkHistory(figures: Iterable<Figure>): Diagnostic[] {
  const problems: Diagnostic[] = [];
  const seen = new Set<string>();
  for (const { data, layout } of figures) {
    for (const metric of layout.series.flatMap(({ metrics }) => metrics)) {
      const key = JSON.stringify([data.dataset.name, metric.name]);
      if (seen.has(key)) continue;
      seen.add(key);
      for (const run of data.dataset.runs) attempt(problems, () => data.of(run).values(metric));
    }
  }
  return problems.map((problem) => ({ ...problem, severity: 'warning' }));
}
