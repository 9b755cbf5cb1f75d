import { raw } from 'hast-util-raw';
import { VFile } from 'vfile';
import type { Evaluation } from '../analysis/evaluation.ts';
import { type Diagnostic, tidyDiagnostics } from '../base/diagnostics.ts';
import { expected } from '../base/expected.ts';
import { assemble, documentContext } from '../document/assemble.ts';
import { allPages } from '../document/pages/all.ts';
import { dataIndexes } from '../document/pages/home.ts';
import { readHubFile } from '../load/files.ts';
import { fileRoute, INDEX_ROUTES } from '../model/routes.ts';
import type { ExportContext, FileContent } from './context.ts';
import { downloads } from './downloads.ts';
import { frontMatterOf } from './front-matter.ts';
import { pathOf, settleLinks } from './links.ts';
import { markdownOf } from './markdown.ts';
import { printDocument } from './printer.ts';

// A link definition that nothing uses is the one comment that Markdown and MDX share.
const FOOTER = '\n[//]: # (Written by perfhub export. Edit the hub, not this file.)\n';

const parseHtml: ExportContext['parseHtml'] = (tree, { file, text }) =>
  /\.md$/i.test(file) ? raw(tree, { file: new VFile(text) }) : tree;

export interface Export {
  /** By their paths in the out folder. */
  files: Map<string, () => FileContent>;
  pageCount: number;
  warnings: Diagnostic[];
}

/** Lays out a hub that has no errors as Markdown pages, with the files that they link to. It runs none of its code. */
export function planExport(evaluation: Evaluation): Export {
  const { hub } = evaluation;
  const documents = documentContext(evaluation);
  const generated = [...dataIndexes(documents), ...hub.datasets.values(), ...evaluation.scenarios];
  const wanted = new Set([INDEX_ROUTES.home, ...generated.map(({ route }) => route)]);
  const plans = allPages(documents).filter(({ route, page }) => page || wanted.has(route));
  const routes = new Set(plans.map(({ route }) => route));
  const context: ExportContext = {
    evaluation,
    medium: 'export',
    pages: routes,
    files: new Map(),
    parseHtml,
    warnings: [],
  };
  for (const file of hub.files) context.files.set(fileRoute(file), () => readHubFile(hub, file));
  for (const [route, content] of downloads(evaluation)) context.files.set(route, content);

  const assembled = plans.map((plan) => [plan.route, assemble(documents, plan)] as const);
  const pages = new Map(assembled.map(([route, document]) => [route, printDocument(document, context)]));

  const linked = settleLinks(context, pages);
  const files = new Map([...context.files].filter(([route]) => linked.has(route)));
  for (const [route, { title }] of assembled) {
    files.set(pathOf(route), () => {
      const markdown = markdownOf(expected(pages.get(route), route));
      return frontMatterOf(pathOf(route), title, markdown) + markdown + FOOTER;
    });
  }
  return { files, pageCount: pages.size, warnings: tidyDiagnostics(context.warnings) };
}
