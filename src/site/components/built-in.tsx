import type { ComponentChildren } from 'preact';
import { expected } from '../../base/expected.ts';
import type { Use } from '../../model/page.ts';
import { usePage } from '../context.ts';
import { Callout } from './callout.tsx';
import { ClaimView } from './claim.tsx';
import { DecisionView } from './decision.tsx';
import { Sections } from './elements.tsx';
import { evidenceSections, Remeasure } from './evidence.tsx';
import { FigureView } from './figure.tsx';
import { Findings } from './findings.tsx';
import { QuoteView } from './quote.tsx';

/** Renders one use of a built-in component, by looking its result up. */
export function BuiltIn({ use, children }: { use: Use; children: ComponentChildren }): ComponentChildren {
  const { evaluation, page } = usePage();
  const found = <T,>(value: T | undefined): T =>
    expected(value, `${use.component} at ${use.place.file}:${use.place.line}`);
  const study = () => found(page?.kind === 'study' ? evaluation.studies.get(page.id) : undefined);
  switch (use.component) {
    case 'Value':
    case 'Ratio':
    case 'Change':
    case 'Speedup':
    case 'Trend':
    case 'Fit':
    case 'Overall':
      return <QuoteView use={use} />;
    case 'Claim':
      return <ClaimView use={use}>{children}</ClaimView>;
    case 'Given':
      return children;
    case 'Figure':
      return <FigureView figure={found(evaluation.figures.get(use))} isQuoted />;
    case 'Decision':
      return (
        <DecisionView decision={found(evaluation.decisions.get(use))} id={use.anchor ?? undefined}>
          {children}
        </DecisionView>
      );
    case 'Callout':
      return <Callout {...use.props}>{children}</Callout>;
    case 'Findings':
      return <Findings />;
    case 'Evidence':
      return <Sections sections={evidenceSections(study())} />;
    case 'Remeasure':
      return <Remeasure result={study()} />;
  }
}
