import type { ComponentChildren, VNode } from 'preact';
import type { Claim } from '../../analysis/evaluation.ts';
import { claimRecord } from '../../analysis/history/record.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import { type Page, usesOf } from '../../model/page.ts';
import { figureAnchor, figureFile } from '../../model/routes.ts';
import { claimWork, recordLine } from '../../wording/claim.ts';
import { type SiteContext, usePage } from '../context.ts';
import { isLineShown, lineAnchor } from '../dataset-rows.ts';
import { freeId, type Section } from '../view.ts';
import { QuotedClaim, VerdictBadge, workAnchor } from './claim.tsx';
import { DataTable } from './data-table.tsx';
import { commaSeparated, Link } from './elements.tsx';
import { RunDownload } from './provenance.tsx';

const MAX_RUNS_LISTED = 8;

/** `line 4`, `lines 2–6, 9`. Each stretch links to its first row, where the dataset's page shows that. */
function Lines({ dataset, run, lines }: { dataset: Dataset; run: Run; lines: number[] }): ComponentChildren {
  const stretches: [first: number, last: number][] = [];
  for (const line of [...new Set(lines)].sort((a, b) => a - b)) {
    const stretch = stretches.at(-1);
    if (stretch?.[1] === line - 1) stretch[1] = line;
    else stretches.push([line, line]);
  }
  const links = stretches.map(([first, last]) => {
    const title = first === last ? `${first}` : `${first}–${last}`;
    return isLineShown(dataset, run, first) ? (
      <Link to={{ title, route: dataset.route, anchor: lineAnchor(first) }} />
    ) : (
      title
    );
  });
  return lines.length > 0 && [lines.length === 1 ? 'line ' : 'lines ', commaSeparated(links), ' of '];
}

function ClaimWork({ claim }: { claim: Claim }): VNode {
  const { href } = usePage();
  const { figure, use } = claim;
  const { study, spec, dataset } = figure;
  const { sentences, table, rows } = claimWork(claim);
  const record = recordLine(claimRecord(claim));
  // The id is inside, because a browser opens the details around what a link points to.
  return (
    <details class="work">
      <summary>
        <span>
          <QuotedClaim claim={claim} />
        </span>{' '}
        <VerdictBadge of={claim} />
      </summary>
      <div id={workAnchor(claim)}>
        <p>{[...sentences, ...(record ? [record] : [])].join(' ')}</p>
        <DataTable table={table} dataset={dataset} />
        <p class="credit">
          {rows.slice(0, MAX_RUNS_LISTED).map(({ run, lines }) => (
            <>
              From <Lines dataset={dataset} run={run} lines={lines} />
              <RunDownload dataset={dataset} run={run} label={run.table.file} />.{' '}
            </>
          ))}
          Figure: <Link to={{ title: figure.title, route: study.route, anchor: figureAnchor(spec) }} /> (
          <a href={href(figureFile(study, spec, 'csv'))} download>
            CSV
          </a>
          ). <a href={`#${use.anchor}`}>Back to the sentence</a>
        </p>
      </div>
    </details>
  );
}

/** The section in which a page's claims show their work; none if it makes no claim. */
export function workSections({ evaluation }: SiteContext, page: Page | null): Section[] {
  const claims = page ? usesOf(page, 'Claim').flatMap((use) => evaluation.claims.get(use) ?? []) : [];
  if (claims.length === 0) return [];
  const content = (
    <div class="works">
      {claims.map((claim) => (
        <ClaimWork claim={claim} />
      ))}
    </div>
  );
  return [{ id: freeId(page, 'how-the-claims-were-checked'), title: 'How the claims were checked', content }];
}
