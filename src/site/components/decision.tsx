import type { ComponentChildren, VNode } from 'preact';
import type { Decision } from '../../analysis/evaluation.ts';
import { countOf } from '../../base/text.ts';

interface Props {
  decision: Decision;
  id?: string | undefined;
  /** What it rests on. */
  children: ComponentChildren;
}

export function DecisionView({ decision, id, children }: Props): VNode {
  const { question, answer, status } = decision.use.props;
  const unclear = decision.claims.filter((claim) => claim.verdict === 'unclear').length;
  return (
    <div class="decision" id={id}>
      <div class="decision-head">
        <p class="eyebrow">
          Decision {status && <span class="badge">{status}</span>}{' '}
          {unclear > 0 && <span class="badge unclear">Rests on {countOf(unclear, 'unclear claim')}</span>}
        </p>
        <p class="decision-question">{question}</p>
        <p class="decision-answer">{answer}</p>
      </div>
      {children}
    </div>
  );
}
