import type { ComponentChildren, VNode } from 'preact';
import type { StudyResult } from '../../analysis/evaluation.ts';
import { expected } from '../../base/expected.ts';
import type { Chart } from '../../charts/chart.ts';
import { miniChart } from '../../charts/svg/render.ts';
import { glanceLines } from '../../kinds/present.ts';
import type { Study } from '../../model/page.ts';
import { usePage } from '../context.ts';
import { INDEXES } from '../navigation.ts';
import { figureCharts } from './chart.tsx';
import { QuotedClaim } from './claim.tsx';
import { Empty, Html, Link } from './elements.tsx';

const MAX_FINDINGS = 36;

const useResult = (study: Study): StudyResult => expected(usePage().evaluation.studies.get(study.id), study.file);

/** A study's answer: its first claim, else the first thing that its data shows. */
export function Answer({ study }: { study: Study }): ComponentChildren {
  const { claims, figures } = useResult(study);
  if (!claims[0]) return figures[0] && glanceLines(figures[0])[0];
  return <QuotedClaim claim={claims[0]} />;
}

/** A card has no room for the notes that qualify a fitted curve. */
const measuredOnly = (chart: Chart): Chart => ('curves' in chart ? { ...chart, curves: [] } : chart);

function Finding({ study }: { study: Study }): VNode {
  const site = usePage();
  const { claims, figures } = useResult(study);
  const figure = claims[0]?.figure ?? figures[0];
  const chart = figure && figureCharts(site, figure)[0];
  return (
    <li>
      <p class="finding-study">
        <Link to={study} />
      </p>
      {study.question && <p class="finding-question">{study.question}</p>}
      <p class="finding-answer">
        <Answer study={study} />
      </p>
      {chart && <Html html={miniChart(measuredOnly(chart), site.nextId())} />}
    </li>
  );
}

export function Findings(): VNode {
  const { studies } = usePage().navigation;
  if (studies.length === 0)
    return (
      <Empty>
        There are no studies yet. Add one under <code>content/studies/</code>.
      </Empty>
    );
  return (
    <>
      <ul class="cards findings" data-pagefind-ignore>
        {studies.slice(0, MAX_FINDINGS).map((study) => (
          <Finding study={study} />
        ))}
      </ul>
      {studies.length > MAX_FINDINGS && (
        <p>
          <Link to={INDEXES.studies}>All {studies.length} studies, with their answers</Link>
        </p>
      )}
    </>
  );
}
