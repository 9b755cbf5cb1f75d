import type { VNode } from 'preact';
import type { Figure } from '../../analysis/figure.ts';
import { bundleFile } from '../../model/routes.ts';
import { usePage } from '../context.ts';

/** Makes its figure interactive: see `client/explore/open.ts`. `data-explore` names the figure in the page's address. */
export function ExploreButton({ figure: { study, spec }, isQuoted }: { figure: Figure; isQuoted: boolean }): VNode {
  return (
    <button
      type="button"
      class="button"
      aria-live="polite"
      data-explore={isQuoted ? `${study.id}/${spec.slug}` : spec.slug}
      data-study={usePage().href(bundleFile(study))}
    >
      Explore
    </button>
  );
}
