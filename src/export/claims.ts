import type { Nodes } from 'mdast';
import type { Claim, Decision, Quote } from '../analysis/evaluation.ts';
import { claimRecord } from '../analysis/history/record.ts';
import { expected } from '../base/expected.ts';
import { countOf } from '../base/text.ts';
import { isElement, type Page, usesOf } from '../model/page.ts';
import { figureAnchor, runFile } from '../model/routes.ts';
import { claimCaveat, quoteCaveat } from '../wording/caveats.ts';
import { claimMark, claimWork, recordLine, verdictLabel } from '../wording/claim.ts';
import type { ExportContext } from './context.ts';
import { type Content, caveat, element, joined, link, paragraph, section, strong, table } from './elements.ts';

const MAX_RUNS_LISTED = 8;
const TAGS: Partial<Record<Nodes['type'], string>> = { emphasis: 'em', strong: 'strong', delete: 'del' };

const workAnchor = ({ use }: Claim): string => `_work-${use.anchor}`;

export const quoted = (quote: Quote): Content => [quote.text, caveat(quoteCaveat(quote))];

/** A claim in its sentence. One that clearly holds gains only a tick, which leads to its work. */
export function claimInPlace(claim: Claim, words: Content): Content {
  const mark = claimMark(claim);
  return [
    element('span', words, { id: claim.use.anchor ?? undefined }),
    ' ',
    link(mark ? `(${mark})` : '✓', claim.page.route, workAnchor(claim)),
    caveat(claimCaveat(claim)),
  ];
}

/** A claim away from its sentence: with its emphasis, its numbers and all that qualifies it, and with no links. */
export function claimElsewhere({ evaluation }: ExportContext, claim: Claim): Content {
  const { page } = claim;
  function wordsOf(node: Nodes): Content {
    const use = isElement(node) ? page.uses.get(node) : undefined;
    const quote = use && evaluation.quotes.get(use);
    if (quote) return quoted(quote);
    if (node.type === 'text') return node.value;
    if (node.type === 'inlineCode' || node.type === 'code') return element('code', node.value);
    if (node.type === 'image' || node.type === 'imageReference') return node.alt;
    if (node.type === 'break') return ' ';
    if (!('children' in node)) return null;
    const holdsBlocks = node.type === 'mdxJsxFlowElement' || node.type === 'list';
    return element(TAGS[node.type] ?? 'span', joined(node.children.map(wordsOf), holdsBlocks ? ' ' : ''));
  }
  const [node] = expected(
    [...page.uses].find(([, use]) => use === claim.use),
    'a claim on its page',
  );
  return [wordsOf(node), caveat(claimMark(claim)), caveat(claimCaveat(claim))];
}

export function decisionBlock({ use, claims }: Decision, grounds: Content): Content {
  const { question, answer, status } = use.props;
  const unclear = claims.filter(({ verdict }) => verdict === 'unclear').length;
  const head = [
    strong('Decision'),
    caveat(status),
    caveat(unclear > 0 ? `rests on ${countOf(unclear, 'unclear claim')}` : null),
    `: ${question}`,
  ];
  return element('blockquote', [
    element('p', head, { id: use.anchor ?? undefined }),
    paragraph(strong(answer)),
    grounds,
  ]);
}

function work(context: ExportContext, claim: Claim): Content {
  const { study, spec, dataset, title } = claim.figure;
  const { sentences, table: readings, rows } = claimWork(claim);
  const runs = rows.slice(0, MAX_RUNS_LISTED).map(({ run }) => link(run.table.file, runFile(dataset, run.id)));
  return [
    element('p', [strong(`${verdictLabel(claim)}:`), ' ', claimElsewhere(context, claim)], { id: workAnchor(claim) }),
    paragraph([...sentences, recordLine(claimRecord(claim)) ?? ''].join(' ')),
    table(readings),
    paragraph(
      runs.length > 0 && ['From ', joined(runs), '. '],
      'Figure: ',
      link(title, study.route, figureAnchor(spec)),
      '.',
    ),
  ];
}

/** The section in which a page's claims show their work; none if it makes no claim. */
export function workSection(context: ExportContext, page: Page): Content {
  const claims = usesOf(page, 'Claim').flatMap((use) => context.evaluation.claims.get(use) ?? []);
  return section(
    'how-the-claims-were-checked',
    'How the claims were checked',
    claims.map((claim, index) => [index > 0 && element('hr', null), work(context, claim)]),
  );
}
