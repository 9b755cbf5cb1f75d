import type { StudyResult } from '../../analysis/evaluation.ts';
import { generatedTakeaway } from '../../kinds/present.ts';
import { hasBody, usesOf } from '../../model/page.ts';
import { SECTIONS } from '../../model/routes.ts';
import { CompareBox } from '../components/compare-box.tsx';
import { Disclaimer } from '../components/disclaimer.tsx';
import { Empty } from '../components/elements.tsx';
import { evidenceSections, Remeasure } from '../components/evidence.tsx';
import { GuideCards, ScenarioList, StudyList } from '../components/page-lists.tsx';
import type { SiteContext } from '../context.ts';
import { INDEXES } from '../navigation.ts';
import type { IndexView, Section, View } from '../view.ts';

export function studyView({ navigation }: SiteContext, result: StudyResult): View {
  const { study, scenarios, guides } = result;
  const topic = navigation.topicOf.get(study);
  const before = usesOf(study, 'Evidence').length > 0 ? [] : evidenceSections(result);
  if (!hasBody(study)) {
    const content = generatedTakeaway(result).map((text) => <p>{text}</p>);
    before.push({ id: SECTIONS.takeaway, title: 'Takeaway', content, isSearchable: true });
  }
  const after: Section[] = [];
  if (scenarios.length > 0)
    after.push({
      id: SECTIONS.study.scenarios,
      title: 'Member scenarios',
      content: <ScenarioList scenarios={scenarios} />,
    });
  if (guides.length > 0)
    after.push({ id: SECTIONS.study.guides, title: 'Related guides', content: <GuideCards guides={guides} /> });
  return {
    title: study.title,
    description: study.description ?? study.question,
    lead: study.question ?? study.description,
    trail: [
      INDEXES.studies,
      ...(topic?.name ? [{ ...INDEXES.studies, title: topic.title, anchor: topic.anchor }] : []),
    ],
    opening: <Disclaimer />,
    before,
    closing: [usesOf(study, 'Remeasure').length === 0 && <Remeasure result={result} />, <CompareBox result={result} />],
    after,
    searchKind: 'Study',
  };
}

export function studiesIndex({ navigation: { topics, studies } }: SiteContext): IndexView {
  const description = 'Each study asks one question. The answers here are quoted live from the data.';
  if (studies.length === 0) return { description, closing: <Empty>There are no studies yet.</Empty> };
  if (topics.every((topic) => topic.name === null)) return { description, closing: <StudyList studies={studies} /> };
  const after = topics.map(({ anchor, title, studies }) => ({
    id: anchor,
    title,
    content: <StudyList studies={studies} />,
  }));
  return { description, after };
}
