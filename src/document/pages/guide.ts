import type { Guide } from '../../model/page.ts';
import { SECTIONS } from '../../model/routes.ts';
import { empty, section } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import type { IndexView, View } from '../document.ts';
import { INDEXES } from '../navigation.ts';
import { entriesOn } from '../paging.ts';
import { pageCards, relatedStudies } from '../parts/page-lists.ts';

export function guideView(context: DocumentContext, guide: Guide): View {
  const studies = context.evaluation.guideStudies.get(guide) ?? [];
  return {
    title: guide.title,
    description: guide.description ?? guide.goal,
    lead: guide.description ?? guide.goal,
    trail: [INDEXES.guides],
    after: section(SECTIONS.guide.studies, 'Studies behind this guide', relatedStudies(context, studies)),
    searchKind: 'Guide',
  };
}

export const guidesIndex = ({ navigation: { guides } }: DocumentContext, page: number): IndexView => ({
  description: 'What to change, and the evidence for changing it.',
  after: pageCards(entriesOn(page, guides)) || empty('There are no guides yet.'),
});
