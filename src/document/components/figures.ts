import type { StudyResult } from '../../analysis/evaluation.ts';
import { Problem } from '../../base/diagnostics.ts';
import type { Use } from '../../model/page.ts';
import { evidenceSections, remeasure } from '../parts/evidence.ts';
import { figureBlock } from '../parts/figure.ts';
import { findings } from '../parts/page-lists.ts';
import { component, misplaced, type Scope } from './component.ts';

const BLOCK = { layout: 'block', holdsProse: false } as const;

function ownStudy(use: Use, { page, evaluation }: Scope, fix: string): StudyResult {
  const result = page.kind === 'study' && evaluation.studies.get(page.id);
  if (!result) throw new Problem(misplaced(use, 'belongs in a study', fix));
  return result;
}

export const Figure = component({
  ...BLOCK,
  props: ({ name }) => ({ figure: name }),
  evaluate: (use, { figureOf }) => figureOf(use),
  nodes: (figure, context) => figureBlock(context, figure, { isQuoted: true }),
});

export const Findings = component({
  ...BLOCK,
  props: () => ({}),
  evaluate: () => ({}),
  nodes: (_, context) => findings(context),
});

export const Evidence = component({
  ...BLOCK,
  props: () => ({}),
  evaluate(use, scope) {
    const result = ownStudy(use, scope, 'Show one figure with <Figure figure="study/figure" />.');
    const first = [...scope.page.uses.values()].find((other) => other.component === use.component);
    if (first !== use) throw new Problem(misplaced(use, 'is already on this page', 'Keep one.'));
    return result;
  },
  nodes: (result, context) => evidenceSections(context, result),
});

export const Remeasure = component({
  ...BLOCK,
  props: () => ({}),
  evaluate(use, scope) {
    const result = ownStudy(use, scope, 'Link to the study instead.');
    const datasets = result.study.figures.map(({ data }) => scope.evaluation.hub.datasets.get(data));
    if (datasets.length > 0 && datasets.every((dataset) => dataset && !dataset.spec.remeasure && !dataset.spec.measure))
      throw new Problem(
        misplaced(use, 'has no command to show', 'Add "remeasure" or "measure" to the dataset\'s YAML.'),
      );
    return result;
  },
  nodes: remeasure,
});
