import type { ComponentChildren } from 'preact';
import type { StudyResult } from '../../analysis/evaluation.ts';
import { isPinned } from '../../analysis/figures/build.ts';
import { bundleFile } from '../../model/routes.ts';
import { usePage } from '../context.ts';

/** Takes a reader's own run. A study whose figures all show fixed runs has no use for one. */
export function CompareBox({ result: { study, figures } }: { result: StudyResult }): ComponentChildren {
  const { href } = usePage();
  return (
    !figures.every(isPinned) && (
      <div class="compare" data-compare={href(bundleFile(study))} data-pagefind-ignore>
        <label>
          <strong>Compare with your run</strong> Drop or choose a CSV or a benchmark tool’s output. It stays in your
          browser. <input type="file" multiple class="sr-only" />
          <span class="button">Choose files</span>
        </label>
        <p role="status" />
      </div>
    )
  );
}
