import { unique } from '../../base/collections.ts';
import { type Diagnostic, isError } from '../../base/diagnostics.ts';
import type { Evaluation } from '../evaluation.ts';
import type { Published } from './conclusions.ts';

/** The figures on a dataset, and the claims on them from every page. With `study`, those that it draws or makes. */
export function scopeOf({ studies, claims, quotes }: Evaluation, datasetName: string, study?: string): Published {
  const isWanted = (id: string): boolean => study === undefined || id === study;
  const onData = [...claims.values()].filter(
    ({ figure, page }) =>
      figure.dataset.name === datasetName &&
      (isWanted(figure.study.id) || (page.kind === 'study' && isWanted(page.id))),
  );
  const own = [...studies.values()].flatMap((result) => (isWanted(result.study.id) ? result.figures : []));
  const used = onData.flatMap((claim) => [claim.figure, ...claim.quotes.map(({ figure }) => figure)]);
  return {
    figures: unique([...own, ...used]).filter(({ dataset }) => dataset.name === datasetName),
    claims: onData,
    quotes,
  };
}

/** Errors that are about the published numbers or about links. Neither keeps a claim from being judged again. */
const HARMLESS = [
  'claim-broken',
  'claim-unmeasured',
  'decision-broken',
  'unmeasured-value',
  'no-prediction',
  'dead-link',
];

/** The hub's errors that could hide a claim or a figure on this dataset, which would then pass unjudged. */
export function blockingErrors({ hub, diagnostics }: Evaluation, datasetName: string, study?: string): Diagnostic[] {
  const unrelated = new Set(
    [...hub.studies.values()]
      .filter(({ id, figures, unreadFigures }) =>
        study === undefined
          ? unreadFigures.length === 0 && figures.every(({ data }) => data !== datasetName)
          : id !== study,
      )
      .map(({ file }) => file),
  );
  const isOtherData = (file: string): boolean => {
    const name = /^data\/(?:([^/]+)\/|([^/]+)\.[^./]+$)/.exec(file);
    return name !== null && (name[1] ?? name[2]) !== datasetName;
  };
  return diagnostics.filter(
    (one) => isError(one) && !HARMLESS.includes(one.code) && !unrelated.has(one.file) && !isOtherData(one.file),
  );
}
