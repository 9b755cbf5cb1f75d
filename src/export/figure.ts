import type { StudyResult } from '../analysis/evaluation.ts';
import type { Figure } from '../analysis/figure.ts';
import { unique } from '../base/collections.ts';
import { countOf } from '../base/text.ts';
import { standaloneChart } from '../charts/svg/render.ts';
import { chartsOf, figureNotes, figureTables, glanceLines } from '../kinds/present.ts';
import { figureAnchor, figureFile, SECTIONS } from '../model/routes.ts';
import { derivedVaried, remeasureCommands } from '../wording/study.ts';
import type { ExportContext } from './context.ts';
import {
  addressOf,
  bullets,
  type Content,
  element,
  joined,
  link,
  paragraph,
  section,
  strong,
  table,
} from './elements.ts';
import { snippet } from './prose.ts';

const MAX_RUNS_NAMED = 6;

function charts({ evaluation, files }: ExportContext, figure: Figure): Content {
  const main = figureFile(figure.study, figure.spec, 'svg');
  return chartsOf(figure, evaluation.studies.get(figure.study.id)?.figures ?? [figure]).map((chart, index) => {
    // No figure's own name has a tilde.
    const route = index === 0 ? main : main.replace(/\.svg$/, `~${index + 1}.svg`);
    files.set(route, () => standaloneChart(chart));
    return paragraph(element('img', null, { src: addressOf(route), alt: chart.title }));
  });
}

/** Where a figure's numbers come from. It has the licence too, since the dataset's page is not exported. */
function credit(context: ExportContext, { dataset, runs }: Figure): Content {
  const { title = dataset.name, source, license } = dataset.spec;
  const sources = unique([source, ...runs.map(({ meta }) => meta.source)].flatMap((text) => text ?? []));
  const hosts = unique(runs.map(({ meta }) => meta.host));
  const named = `${runs.length === 1 ? 'run' : 'runs'} ${runs.map(({ id }) => id).join(', ')}`;
  return paragraph(
    `Data: ${title}, ${runs.length > MAX_RUNS_NAMED ? countOf(runs.length, 'run') : named}`,
    hosts.length === 1 && hosts[0] && `, on ${hosts[0]}`,
    '.',
    license && ` Licence: ${license}.`,
    sources.length > 0 && [' Source: ', joined(sources.slice(0, MAX_RUNS_NAMED).map((text) => snippet(context, text)))],
  );
}

/** A figure in full. In its study's evidence it has a heading; anywhere else it links there. */
export function figureBlocks(context: ExportContext, figure: Figure, isQuoted: boolean): Content {
  const { study, spec, title } = figure;
  return [
    isQuoted
      ? paragraph(strong(title), ', from ', link(study.title, study.route, figureAnchor(spec)))
      : element('h3', title, { id: figureAnchor(spec) }),
    charts(context, figure),
    paragraph(link('Download CSV', figureFile(study, spec, 'csv'))),
    figureTables(figure).map(({ caption, table: rows }) => [caption && paragraph(strong(caption)), table(rows)]),
    figureNotes(figure).map(({ kind, text }) => paragraph(kind === 'warning' && [strong('Warning:'), ' '], text)),
    credit(context, figure),
  ];
}

/** What `<Evidence />` places. */
export function evidence(context: ExportContext, result: StudyResult): Content {
  const { study, figures } = result;
  const snippets = (texts: string[]): Content[] => texts.map((text) => snippet(context, text));
  const fact = (name: string, items: Content[]): Content =>
    items.length > 0 && [
      paragraph(strong(`${name}:`), items.length === 1 && [' ', items]),
      items.length > 1 && bullets(items),
    ];
  const varied = study.varied ? snippets(study.varied) : derivedVaried(result);
  return [
    section(SECTIONS.study.varied, 'What we varied', [
      fact('Varied', varied.length > 0 ? varied : ['Nothing: the study looks into one configuration.']),
      fact('Held fixed', snippets(study.fixed)),
      fact('Notes', snippets(study.notes)),
    ]),
    section(
      SECTIONS.study.evidence,
      'Evidence',
      figures.map((figure) => figureBlocks(context, figure, false)),
    ),
    section(
      SECTIONS.study.glance,
      'At a glance',
      figures.map((figure) => [
        figures.length > 1 && paragraph(link(figure.title, study.route, figureAnchor(figure.spec))),
        bullets(glanceLines(figure)),
      ]),
    ),
  ];
}

export function remeasure(result: StudyResult): Content {
  const commands = remeasureCommands(result).join('\n');
  const code = element('code', commands, { className: ['language-sh'] });
  return commands && [paragraph(strong('Remeasure on your hardware')), element('pre', code)];
}
