import type { Claim } from '../../analysis/evaluation.ts';
import type { Dataset } from '../../model/dataset.ts';
import type { Page } from '../../model/page.ts';
import { figureAnchor } from '../../model/routes.ts';
import {
  type CheckWork,
  type ClaimRows,
  claimWork,
  recordLine,
  shownVerdict,
  verdictLabel,
} from '../../wording/claim.ts';
import { joined, link, linkHere, list, only, paragraph, section, span, strong } from '../build.ts';
import type { DocumentContext } from '../context.ts';
import { freeId } from '../document.ts';
import type { Content, Work } from '../nodes.ts';
import { claimElsewhere, workAnchor } from './claims.ts';
import { stretchesOf } from './dataset-rows.ts';
import { figureDownload } from './figure.ts';
import { runDownload } from './provenance.ts';
import { dataTable } from './table.ts';

const MAX_RUNS_LISTED = 8;

/** `line 4 of`, `lines 2–6, 9 of`. Each stretch links to its first value, where the dataset's page shows that. */
function linesOf(dataset: Dataset, rows: ClaimRows): Content {
  const links = stretchesOf(dataset, rows).map(({ first, last, anchor }) => {
    const title = first === last ? `${first}` : `${first}–${last}`;
    return anchor ? link({ title, route: dataset.route, anchor }) : title;
  });
  return links.length > 0 && [rows.lines.length === 1 ? 'line ' : 'lines ', joined(links), ' of '];
}

const checkItem = ({ verdict, required, measured, outcome }: CheckWork): Content => [
  strong(required),
  ' ',
  span('measured', measured),
  ' ',
  span(`outcome ${verdict}`, outcome),
];

function workOf(context: DocumentContext, claim: Claim): Work {
  const { study, spec, dataset, title } = claim.figure;
  const { field, checks, remarks, table, rows } = claimWork(claim);
  const record = recordLine(context.evaluation.recordOf(claim));
  const origin = [
    rows
      .slice(0, MAX_RUNS_LISTED)
      .map((own) => [
        'From ',
        only(['site'], linesOf(dataset, own)),
        runDownload(dataset, own.run, own.run.table.file),
        '. ',
      ]),
    'Figure: ',
    link({ title, route: study.route, anchor: figureAnchor(spec) }),
    only(['site'], ' (', figureDownload(claim.figure, 'csv', 'CSV'), ')'),
    '.',
    only(['site'], ' ', linkHere(claim.use.anchor ?? '', 'Back to the sentence')),
  ];
  return {
    id: workAnchor(claim),
    claim: claimElsewhere(context, claim),
    verdict: shownVerdict(claim),
    label: verdictLabel(claim),
    children: [
      field.map((text) => paragraph(text)),
      checks.length > 0 && list(checks.map(checkItem), 'checks'),
      paragraph([...remarks, record].join(' ')),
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
