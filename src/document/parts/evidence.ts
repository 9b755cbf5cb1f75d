import type { StudyResult } from '../../analysis/evaluation.ts';
import { derivedVaried, glanceLines } from '../../kinds/present.ts';
import { figureAnchor, SECTIONS } from '../../model/routes.ts';
import { remeasureCommands } from '../../wording/study.ts';
import { facts, group, linkHere, list, only, paragraph, section, unsearched } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { Content } from '../nodes.ts';
import { figureBlock } from './figure.ts';
import { snippet } from './words.ts';

/** A figure's glance of more characters than the first folds on the site, down to about the second. */
const GLANCE_LENGTH = { most: 1200, folded: 500 };

function glanceList(lines: string[]): Content {
  const lengthOf = (count: number): number => lines.slice(0, count).join('').length;
  if (lines.length < 3 || lengthOf(lines.length) <= GLANCE_LENGTH.most) return list(lines);
  const shown = Math.max(
    1,
    lines.findIndex((_, index) => lengthOf(index + 1) > GLANCE_LENGTH.folded),
  );
  const rest = lines.slice(shown);
  return [
    only(['site'], list(lines.slice(0, shown)), {
      type: 'details',
      summary: `${rest.length} more`,
      children: list(rest),
    }),
    only(['export', 'region'], list(lines)),
  ];
}

/** What `<Evidence />` places. */
export function evidenceSections(context: DocumentContext, result: StudyResult): Content {
  const { study, figures } = result;
  const snippets = (texts: string[]): Content[] => texts.map((text) => snippet(context.hub, text));
  const varied = study.varied ? snippets(study.varied) : derivedVaried(result);
  const method = facts({
    Varied: varied.length > 0 ? varied : ['Nothing: the study looks into one configuration.'],
    'Held fixed': snippets(study.fixed),
    Notes: snippets(study.notes),
  });
  const evidence = figures.map((figure) => figureBlock(context, figure, { isQuoted: false }));
  const glance = figures.map((figure) => [
    figures.length > 1 && paragraph(linkHere(figureAnchor(figure.spec), figure.title), 'glance-figure'),
    glanceList(glanceLines(figure)),
  ]);
  return [
    section(SECTIONS.study.varied, 'What we varied', method, true),
    section(SECTIONS.study.evidence, 'Evidence', evidence, true),
    section(SECTIONS.study.glance, 'At a glance', group('glance', glance), true),
  ];
}

export function remeasure(result: StudyResult): Content {
  const text = remeasureCommands(result).join('\n');
  return (
    text && unsearched('remeasure', { type: 'codeBlock', text, language: 'sh', title: 'Remeasure on your hardware' })
  );
}
