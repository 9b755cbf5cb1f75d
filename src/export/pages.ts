import type { Element } from 'hast';
import { expected } from '../base/expected.ts';
import { capitalize } from '../base/text.ts';
import { generatedTakeaway } from '../kinds/present.ts';
import { type Guide, hasBody, type Page, type Study, type Use, usesOf } from '../model/page.ts';
import { INDEX_ROUTES, SECTIONS } from '../model/routes.ts';
import { claimInPlace, decisionBlock, quoted, workSection } from './claims.ts';
import type { ExportContext } from './context.ts';
import { bullets, type Content, element, paragraph, section, strong } from './elements.ts';
import { evidence, figureBlocks, remeasure } from './figure.ts';
import { INDEX_SECTIONS } from './links.ts';
import { findings, pageList, studyList } from './page-lists.ts';
import { bodyOf, snippet } from './prose.ts';

function builtIn(context: ExportContext, page: Page, use: Use, inside: Content): Content {
  const { evaluation } = context;
  const found = <T>(value: T | undefined): T => expected(value, `${use.component} at ${page.file}:${use.place.line}`);
  switch (use.component) {
    case 'Claim':
      return claimInPlace(found(evaluation.claims.get(use)), inside);
    case 'Given':
      return inside;
    case 'Figure':
      return figureBlocks(context, found(evaluation.figures.get(use)), true);
    case 'Decision':
      return decisionBlock(found(evaluation.decisions.get(use)), inside);
    case 'Callout':
      return element('blockquote', [paragraph(strong(use.props.title ?? capitalize(use.props.type))), inside]);
    case 'Findings':
      return findings(context);
    case 'Evidence':
      return evidence(context, found(evaluation.studies.get(page.id)));
    case 'Remeasure':
      return remeasure(found(evaluation.studies.get(page.id)));
    default:
      return quoted(found(evaluation.quotes.get(use)));
  }
}

const body = (context: ExportContext, page: Page): Content =>
  bodyOf(context, page, (use, inside) => builtIn(context, page, use, inside));

const opening = (title: string, lead: string | null | undefined): Content => [
  element('h1', title),
  lead && paragraph(lead),
];

function disclaimer(context: ExportContext): Content {
  const text = context.evaluation.hub.config.disclaimer;
  return text && element('blockquote', paragraph(snippet(context, text)));
}

function studyPage(context: ExportContext, study: Study): Content {
  const result = expected(context.evaluation.studies.get(study.id), study.file);
  const takeaway = hasBody(study) ? [] : generatedTakeaway(result).map((text) => paragraph(text));
  return [
    opening(study.title, study.question ?? study.description),
    disclaimer(context),
    usesOf(study, 'Evidence').length === 0 && evidence(context, result),
    section(SECTIONS.takeaway, 'Takeaway', takeaway),
    body(context, study),
    usesOf(study, 'Remeasure').length === 0 && remeasure(result),
    section(SECTIONS.study.scenarios, 'Member scenarios', bullets(result.scenarios.map(({ id }) => id))),
    section(SECTIONS.study.guides, 'Related guides', pageList(result.guides)),
  ];
}

function guidePage(context: ExportContext, guide: Guide): Content {
  const studies = studyList(context, context.evaluation.guideStudies.get(guide) ?? []);
  return [
    opening(guide.title, guide.description ?? guide.goal),
    body(context, guide),
    section(SECTIONS.guide.studies, 'Studies behind this guide', studies),
  ];
}

/** The front page. With no navigation around it, it also lists every other page. */
export function indexPage(context: ExportContext): Element {
  const { pages, config } = context.evaluation.hub;
  const front = pages.find(({ route }) => route === INDEX_ROUTES.home);
  const placesFindings = front !== undefined && usesOf(front, 'Findings').length > 0;
  return element('div', [
    opening(front?.title ?? config.title, front?.description ?? config.description),
    front && body(context, front),
    !placesFindings && section('findings', 'Findings', [findings(context), disclaimer(context)]),
    section(INDEX_SECTIONS.guides, 'Guides', pageList(pages.filter((page) => page.kind === 'guide'))),
    section('more', 'More', pageList(pages.filter((page) => page.kind === 'free').filter((page) => page !== front))),
    front && workSection(context, front),
  ]);
}

/** A study, a guide or a free page, with the sections that it has on the site. */
export function writtenPage(context: ExportContext, page: Page): Element {
  let content: Content;
  if (page.kind === 'study') content = studyPage(context, page);
  else if (page.kind === 'guide') content = guidePage(context, page);
  else content = [opening(page.title, page.description), body(context, page)];
  return element('div', [content, workSection(context, page)]);
}
