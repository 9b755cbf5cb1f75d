import type { Guide } from '../../model/page.ts';
import { SECTIONS } from '../../model/routes.ts';
import { Empty } from '../components/elements.tsx';
import { GuideCards, RelatedStudies } from '../components/page-lists.tsx';
import type { SiteContext } from '../context.ts';
import { INDEXES } from '../navigation.ts';
import type { IndexView, View } from '../view.ts';

export function guideView({ evaluation }: SiteContext, guide: Guide): View {
  const studies = evaluation.guideStudies.get(guide) ?? [];
  const content = <RelatedStudies studies={studies} />;
  return {
    title: guide.title,
    description: guide.description ?? guide.goal,
    lead: guide.description ?? guide.goal,
    trail: [INDEXES.guides],
    after: studies.length > 0 ? [{ id: SECTIONS.guide.studies, title: 'Studies behind this guide', content }] : [],
    searchKind: 'Guide',
  };
}

export const guidesIndex = ({ navigation: { guides } }: SiteContext): IndexView => ({
  description: 'What to change, and the evidence for changing it.',
  closing: guides.length > 0 ? <GuideCards guides={guides} /> : <Empty>There are no guides yet.</Empty>,
});
