import { evaluate } from '../../src/evaluation/evaluate.ts';
import { reportOf } from '../../src/evaluation/report.ts';
import { glanceLines } from '../../src/kinds/present.ts';
import { loadHub } from '../../src/load/hub.ts';
import { type Files, tempHub } from '../support/hub.ts';

// All data in these tests is invented.

export function judged(files: Files) {
  const evaluation = evaluate(loadHub(tempHub(files)));
  const report = reportOf(evaluation);
  const figures = [...evaluation.studies.values()].flatMap((study) => study.figures);
  return {
    evaluation,
    ...report,
    figure: figures[0],
    json: report.studies[0]?.figures[0],
    codes: report.diagnostics.map(({ code }) => code),
    quotes: [...evaluation.quotes.values()].map(({ text }) => text),
    glance: figures.flatMap(glanceLines),
  };
}

/** A study of one figure `f`, on line 5, over the dataset `d`. Its body starts on line 8. */
export const studyOf = (figure: string, body = '') =>
  `---\ntitle: A\ndata: d\nfigures:\n  f: { ${figure} }\n---\n\n${body}\n`;

export const study = (csv: string, figure: string, body = '', more: Files = {}) =>
  judged({ 'data/d.csv': csv, 'content/studies/a.mdx': studyOf(figure, body), ...more });

/** One row a round, from each point's values. */
export const rounds = (points: Record<string, (number | string)[]>, column = 'time_ms') =>
  `name,${column}\n${Object.entries(points)
    .flatMap(([name, values]) => values.map((value) => `${name},${value}\n`))
    .join('')}`;

/** The verdict and the noise of one claim about `time_ms`; or its error's code, if it has no verdict. */
export function verdictOf(points: Record<string, (number | string)[]>, props: string) {
  const { claims, codes } = study(rounds(points), 'x: name, y: time_ms', `<Claim ${props}>so</Claim>`);
  return claims[0] ? `${claims[0].verdict} ${claims[0].noise}` : codes.join();
}
