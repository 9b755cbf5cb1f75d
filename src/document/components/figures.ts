import type { StudyResult } from '../../analysis/evaluation.ts';
import { error, Problem } from '../../base/diagnostics.ts';
import { suggest } from '../../base/suggest.ts';
import { quote } from '../../base/text.ts';
import type { Use } from '../../model/page.ts';
import { evidenceSections, remeasure } from '../parts/evidence.ts';
import { figureBlock } from '../parts/figure.ts';
import { findings } from '../parts/page-lists.ts';
import { component, misplaced, type Scope } from './component.ts';

const BLOCK = { layout: 'block', holdsProse: false } as const;

/** The study of the page. Outside the hub, where there may be none, the prop `study` names one. */
function studyOf(use: Use<{ study?: string | undefined }>, { page, evaluation }: Scope, fix: string): StudyResult {
  const { studies, hub } = evaluation;
  const { study } = use.props;
  const isOutside = !hub.pages.includes(page);
  if (study !== undefined && !isOutside)
    throw new Problem(misplaced(use, 'takes "study" only outside the hub\'s own pages', fix));
  const result = page.kind === 'study' && studies.get(study ?? page.id);
  if (result) return result;
  if (study === undefined)
    throw new Problem(misplaced(use, 'belongs in a study', isOutside ? 'Name one of the hub with study="…".' : fix));
  const known = [...hub.studies.keys()];
  throw new Problem(
    error('unknown-study', use.place, `There is no study ${quote(study)}.`, suggest(study, known, 'studies')),
  );
}

export const Figure = component({
  ...BLOCK,
  props: ({ name, oneOf }) => ({ figure: name, show: oneOf(['chart', 'table', 'both', 'none']).default('both') }),
  evaluate: (use, { figureOf }) => ({ figure: figureOf(use), show: use.props.show }),
  nodes: ({ figure, show }, context) => show !== 'none' && figureBlock(context, figure, { isQuoted: true, show }),
});

export const Findings = component({
  ...BLOCK,
  props: () => ({}),
  evaluate: () => ({}),
  nodes: (_, context) => findings(context),
});

export const Evidence = component({
  ...BLOCK,
  props: ({ name }) => ({ study: name }),
  evaluate(use, scope) {
    const result = studyOf(use, scope, 'Show one figure with <Figure figure="study/figure" />.');
    const first = [...scope.page.uses.values()].find(
      (other) => other.component === use.component && other.props.study === use.props.study,
    );
    if (first !== use) throw new Problem(misplaced(use, 'is already on this page', 'Keep one.'));
    return result;
  },
  nodes: (result, context) => evidenceSections(context, result),
});

export const Remeasure = component({
  ...BLOCK,
  props: ({ name }) => ({ study: name }),
  evaluate(use, scope) {
    const result = studyOf(use, scope, 'Link to the study instead.');
    const datasets = result.study.figures.map(({ data }) => scope.evaluation.hub.datasets.get(data));
    if (datasets.length > 0 && datasets.every((dataset) => dataset && !dataset.spec.remeasure && !dataset.spec.measure))
      throw new Problem(
        misplaced(use, 'has no command to show', 'Add "remeasure" or "measure" to the dataset\'s YAML.'),
      );
    return result;
  },
  nodes: remeasure,
});
