import type { Claim } from '../../analysis/evaluation.ts';
import type { Dataset, Run } from '../../model/dataset.ts';
import type { Page } from '../../model/page.ts';
import { figureAnchor, figureFile } from '../../model/routes.ts';
import { claimWork, recordLine, shownVerdict, verdictLabel } from '../../wording/claim.ts';
import { download, joined, link, linkHere, only, paragraph, section } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import { freeId } from '../document.ts';
import type { Content, Work } from '../nodes.ts';
import { claimElsewhere, workAnchor } from './claims.ts';
import { isLineShown, lineAnchor } from './dataset-rows.ts';
import { runDownload } from './provenance.ts';
import { dataTable } from './table.ts';

const MAX_RUNS_LISTED = 8;

/** `line 4 of`, `lines 2–6, 9 of`. Each stretch links to its first row, where the dataset's page shows that. */
function linesOf(dataset: Dataset, run: Run, lines: number[]): Content {
  const stretches: [first: number, last: number][] = [];
  for (const line of [...new Set(lines)].sort((a, b) => a - b)) {
    const stretch = stretches.at(-1);
    if (stretch?.[1] === line - 1) stretch[1] = line;
    else stretches.push([line, line]);
  }
  const links = stretches.map(([first, last]) => {
    const title = first === last ? `${first}` : `${first}–${last}`;
    return isLineShown(dataset, run, first) ? link({ title, route: dataset.route, anchor: lineAnchor(first) }) : title;
  });
  return lines.length > 0 && [lines.length === 1 ? 'line ' : 'lines ', joined(links), ' of '];
}

function workOf(context: DocumentContext, claim: Claim): Work {
  const { study, spec, dataset, title } = claim.figure;
  const { sentences, table, rows } = claimWork(claim);
  const record = recordLine(context.evaluation.recordOf(claim));
  const origin = [
    rows
      .slice(0, MAX_RUNS_LISTED)
      .map(({ run, lines }) => [
        'From ',
        only(['site'], linesOf(dataset, run, lines)),
        runDownload(dataset, run, run.table.file),
        '. ',
      ]),
    'Figure: ',
    link({ title, route: study.route, anchor: figureAnchor(spec) }),
    only(['site'], ' (', download(figureFile(study, spec, 'csv'), 'CSV'), ')'),
    '.',
    only(['site'], ' ', linkHere(claim.use.anchor ?? '', 'Back to the sentence')),
  ];
  return {
    id: workAnchor(claim),
    claim: claimElsewhere(context, claim),
    verdict: shownVerdict(claim),
    label: verdictLabel(claim),
    children: [
      paragraph([...sentences, record].join(' ')),
      dataTable(table, { scenarios: context.scenarios.get(dataset) }),
      paragraph(origin, 'credit'),
    ],
  };
}

/** The section in which a page's claims show their work; none if it makes no claim. */
export function workSection(context: DocumentContext, page: Page): Content {
  const claims = [...page.uses.values()].flatMap((use) => context.evaluation.claims.get(use) ?? []);
  const works = claims.map((claim) => workOf(context, claim));
  return section(
    freeId(page, 'how-the-claims-were-checked'),
    'How the claims were checked',
    works.length > 0 && { type: 'works', works },
  );
}
