import type { StudyResult } from '../../analysis/evaluation.ts';
import { isPinned } from '../../analysis/figures/build.ts';
import { groupBy } from '../../base/collections.ts';
import { generatedTakeaway } from '../../kinds/present.ts';
import { hasBody } from '../../model/page.ts';
import { bundleFile, SECTIONS } from '../../model/routes.ts';
import { empty, only, paragraph, section, unsearched } from '../build.ts';
import { hasUseOf } from '../components/registry.ts';
import type { DocumentContext } from '../context.ts';
import type { IndexView, View } from '../document.ts';
import { INDEXES } from '../navigation.ts';
import type { Content } from '../nodes.ts';
import { entriesOn, laterSections, pageWith } from '../paging.ts';
import { claimElsewhere, verdictBadge } from '../parts/claims.ts';
import { evidenceSections, remeasure } from '../parts/evidence.ts';
import { linkList, pageCards, studyList } from '../parts/page-lists.ts';
import { disclaimer } from '../parts/words.ts';

/** The study's first claim with its verdict; without any, what its first figure comes to. */
function answerOf(context: DocumentContext, result: StudyResult): Content {
  const [claim] = result.claims;
  const words = claim ? [claimElsewhere(context, claim, true), ' ', verdictBadge(claim)] : generatedTakeaway(result)[0];
  return words && only(['site'], unsearched('answer', paragraph(words)));
}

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
      ...(topic?.name
        ? [
            {
              ...pageWith(INDEXES.studies, context.navigation.places.get(study.route)?.index),
              title: topic.title,
              anchor: topic.anchor,
            },
          ]
        : []),
    ],
    before: [
      answerOf(context, result),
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

export function studiesIndex(context: DocumentContext, page: number): IndexView {
  const { topics, studies, topicOf } = context.navigation;
  const shown = entriesOn(page, studies);
  const sizes = topics.map((topic) => ({ ...topic, size: topic.studies.length }));
  return {
    description: 'Each study asks one question. The answers here are quoted live from the data.',
    after: topics.some(({ name }) => name !== null)
      ? [
          [...groupBy(shown, (study) => topicOf.get(study))].map(
            ([topic, own]) => topic && section(topic.anchor, topic.title, studyList(context, own)),
          ),
          page === 0 && laterSections(INDEXES.studies, sizes),
        ]
      : studyList(context, shown) || empty('There are no studies yet.'),
  };
}
