import type { RootContent } from 'mdast';
import type { Evaluation, Scenario } from '../analysis/evaluation.ts';
import { groupBy } from '../base/collections.ts';
import { expected } from '../base/expected.ts';
import type { Page, Use } from '../model/page.ts';
import { arrange, withoutTitle } from './arrange.ts';
import { componentOf } from './components/registry.ts';
import type { DocumentContext } from './context.ts';
import type { Document, PagePlan } from './document.ts';
import { navigationOf } from './navigation.ts';
import type { NodeOf } from './nodes.ts';
import { workSection } from './parts/claim-work.ts';

/** For an evaluation that has no errors. */
export function documentContext(evaluation: Evaluation): DocumentContext {
  const { hub, results } = evaluation;
  const scenarios = new Map([...hub.datasets.values()].map((dataset) => [dataset, new Map<string, Scenario>()]));
  for (const scenario of evaluation.scenarios) scenarios.get(scenario.dataset)?.set(scenario.id, scenario);
  const nodesOf = (use: Use) =>
    componentOf(use).nodes(
      expected(results.get(use), `<${use.component}> at ${use.place.file}:${use.place.line}`),
      context,
    );
  const claimsByData = groupBy(evaluation.claims.values(), ({ figure }) => figure.dataset.name);
  const context = { evaluation, hub, navigation: navigationOf(evaluation), scenarios, claimsByData, nodesOf };
  return context;
}

/** Some of what the author wrote on a page, with the nodes of each component in it. */
export function bodyNode(context: DocumentContext, page: Page, children: RootContent[]): NodeOf<'body'> {
  const { tree, uses } = arrange(page, children);
  return {
    type: 'body',
    page,
    tree,
    components: new Map([...uses].map(([node, use]) => [node, context.nodesOf(use)])),
  };
}

export function assemble(context: DocumentContext, { page, view }: PagePlan): Document {
  const { before, after, ...rest } = view();
  const { children = [], titleId } = page ? withoutTitle(page) : {};
  const body = page && bodyNode(context, page, children);
  return { ...rest, titleId, body, content: [before, body, after, page && workSection(context, page)] };
}
