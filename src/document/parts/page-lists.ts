import type { StudyResult } from '../../analysis/evaluation.ts';
import { expected } from '../../base/expected.ts';
import { glanceLines } from '../../kinds/present.ts';
import type { Page, Study } from '../../model/page.ts';
import { code, empty, link, list, only } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import { INDEXES, type NavLink } from '../navigation.ts';
import type { Content, StudyEntry } from '../nodes.ts';
import { claimElsewhere } from './claims.ts';
import { previewOf } from './preview.ts';

/** Past this many, a list of studies keeps to their titles. */
const MAX_ANSWERS = 50;

const resultOf = ({ evaluation }: DocumentContext, study: Study): StudyResult =>
  expected(evaluation.studies.get(study.id), study.file);

/** A study's answer is its first claim, else the first thing that its data shows. */
function entryOf(context: DocumentContext, study: Study): StudyEntry {
  const { claims, figures } = resultOf(context, study);
  const answer = claims[0] ? claimElsewhere(context, claims[0]) : figures[0] && glanceLines(figures[0])[0];
  return { link: link(study), question: study.question, answer };
}

/** Studies, each with its question and its answer. */
export const studyList = (context: DocumentContext, studies: Study[]): Content =>
  studies.length > 0 && { type: 'studies', studies: studies.map((study) => entryOf(context, study)) };

export const linkList = (pages: NavLink[]): Content =>
  pages.length > 0 &&
  list(
    pages.map((page) => link(page)),
    'chips',
  );

export const relatedStudies = (context: DocumentContext, studies: Study[]): Content =>
  studies.length <= MAX_ANSWERS ? studyList(context, studies) : linkList(studies);

export function pageCards(pages: Page[]): Content {
  const cards = pages.map((page) => {
    const about = page.description ?? (page.kind === 'guide' ? page.goal : null);
    return { link: link(page), lines: about ? [about] : [] };
  });
  return cards.length > 0 && { type: 'cards', cards };
}

/** What `<Findings />` places. */
export function findings(context: DocumentContext): Content {
  const { topics, studies } = context.navigation;
  if (studies.length === 0)
    return empty('There are no studies yet.', only(['site'], ' Add one under ', code('content/studies/'), '.'));
  const hasTopics = topics.some(({ name }) => name !== null);
  return {
    type: 'findings',
    topics: topics.map((topic) => ({
      title: hasTopics ? topic.title : null,
      studies: topic.studies.map((study) => ({
        entry: () => entryOf(context, study),
        preview: () => previewOf(context.evaluation, resultOf(context, study)),
      })),
    })),
    index: link(INDEXES.studies, `All ${studies.length} studies, with their answers`),
  };
}
