import { runCsv } from '../analysis/download.ts';
import type { Evaluation } from '../analysis/evaluation.ts';
import { standaloneChart } from '../charts/svg/render.ts';
import { figureCharts } from '../document/parts/figure.ts';
import { studyReport } from '../evaluation/report.ts';
import { figureCsv } from '../kinds/present.ts';
import { figureFile, reportFile, runFile } from '../model/routes.ts';

/** The files that stand beside the pages, on the site and in an export. Each is made when it is asked for. */
export function* downloads(evaluation: Evaluation): Generator<[route: string, content: () => string, subject: object]> {
  for (const result of evaluation.studies.values()) {
    const { study, figures } = result;
    yield [reportFile(study), () => `${JSON.stringify(studyReport(evaluation, result), null, 2)}\n`, result];
    for (const figure of figures) {
      const [chart] = figureCharts(evaluation, figure);
      yield [figureFile(study, figure.spec, 'csv'), () => figureCsv(figure), figure];
      if (chart) yield [figureFile(study, figure.spec, 'svg'), () => standaloneChart(chart), result];
    }
  }
  for (const dataset of evaluation.hub.datasets.values())
    for (const run of dataset.runs) yield [runFile(dataset, run.id), () => runCsv(run), run];
}
