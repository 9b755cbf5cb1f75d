import type { StudyResult } from '../../analysis/evaluation.ts';
import { isPinned } from '../../analysis/figures/build.ts';
import { generatedTakeaway } from '../../kinds/present.ts';
import { hasBody } from '../../model/page.ts';
import { bundleFile, SECTIONS } from '../../model/routes.ts';
import { empty, paragraph, section } from '../build.ts';
import { hasUseOf } from '../components/registry.ts';
import type { DocumentContext } from '../context.ts';
import type { IndexView, View } from '../document.ts';
import { INDEXES } from '../navigation.ts';
import { evidenceSections, remeasure } from '../parts/evidence.ts';
import { linkList, pageCards, studyList } from '../parts/page-lists.ts';
import { disclaimer } from '../parts/words.ts';

export function studyView(context: DocumentContext, result: StudyResult): View {
  const { study, figures, scenarios, guides } = result;
  const topic = context.navigation.topicOf.get(study);
  const takeaway = hasBody(study) ? [] : generatedTakeaway(result).map((text) => paragraph(text));
  const members = scenarios.map(({ id, route }) => ({ title: id, route }));
  return {
    title: study.title,
    description: study.description ?? study.question,
    lead: study.question ?? study.description,
    trail: [
      INDEXES.studies,
      ...(topic?.name ? [{ ...INDEXES.studies, title: topic.title, anchor: topic.anchor }] : []),
    ],
    before: [
      disclaimer(context.hub),
      !hasUseOf(study, 'Evidence') && evidenceSections(context, result),
      section(SECTIONS.takeaway, 'Takeaway', takeaway, true),
    ],
    after: [
      !hasUseOf(study, 'Remeasure') && remeasure(result),
      // A study whose figures all show fixed runs has no use for a reader's own.
      !figures.every(isPinned) && { type: 'compare', bundle: bundleFile(study) },
      section(SECTIONS.study.scenarios, 'Member scenarios', linkList(members)),
      section(SECTIONS.study.guides, 'Related guides', pageCards(guides)),
    ],
    searchKind: 'Study',
  };
}

export function studiesIndex(context: DocumentContext): IndexView {
  const { topics, studies } = context.navigation;
  return {
    description: 'Each study asks one question. The answers here are quoted live from the data.',
    after: topics.some(({ name }) => name !== null)
      ? topics.map((topic) => section(topic.anchor, topic.title, studyList(context, topic.studies)))
      : studyList(context, studies) || empty('There are no studies yet.'),
  };
}
