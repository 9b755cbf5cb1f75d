import { expected } from '../base/expected.ts';
import { glanceLines } from '../kinds/present.ts';
import type { FreePage, Guide, Study } from '../model/page.ts';
import { topicsOf } from '../model/topics.ts';
import { claimElsewhere } from './claims.ts';
import type { ExportContext } from './context.ts';
import { bullets, type Content, element, joined, link, paragraph, strong } from './elements.ts';
import { INDEX_SECTIONS } from './links.ts';

/** Studies, each with its question and its answer: its first claim, else the first thing that its data shows. */
export function studyList(context: ExportContext, studies: Study[]): Content {
  return bullets(
    studies.map((study) => {
      const { claims, figures } = expected(context.evaluation.studies.get(study.id), study.file);
      const answer = claims[0] ? claimElsewhere(context, claims[0]) : figures[0] && glanceLines(figures[0])[0];
      const lines = [strong(link(study.title, study.route)), study.question, answer].filter(Boolean);
      return lines.map((line, index) => [index > 0 && element('br', null), line]);
    }),
  );
}

export function pageList(pages: (Guide | FreePage)[]): Content {
  return bullets(
    pages.map((page) => {
      const about = page.description ?? (page.kind === 'guide' ? page.goal : null);
      return joined([link(page.title, page.route), ...(about ? [about] : [])], ': ');
    }),
  );
}

/** Every study, by topic. */
export function findings(context: ExportContext): Content {
  const { pages, config } = context.evaluation.hub;
  const topics = topicsOf(
    pages.filter((page) => page.kind === 'study'),
    config.topics,
  );
  if (topics.length === 0) return paragraph('There are no studies yet.');
  const hasTopics = topics.some(({ name }) => name !== null);
  const lists = topics.map(({ title, studies }) => [hasTopics && element('h3', title), studyList(context, studies)]);
  return element('div', lists, { id: INDEX_SECTIONS.studies });
}
