import type { VNode } from 'preact';
import type { Scenario } from '../../analysis/evaluation.ts';
import type { Guide, Study } from '../../model/page.ts';
import { Link } from './elements.tsx';
import { Answer } from './findings.tsx';

/** Past this many, a list of studies keeps to their titles. */
const MAX_ANSWERS = 50;

/** Studies, each with its question and its answer. */
export const StudyList = ({ studies }: { studies: Study[] }): VNode => (
  <ul class="studies">
    {studies.map((study) => (
      <li>
        <div>
          <Link to={study} />
          {study.question && <p>{study.question}</p>}
        </div>
        <p>
          <Answer study={study} />
        </p>
      </li>
    ))}
  </ul>
);

export const RelatedStudies = ({ studies }: { studies: Study[] }): VNode =>
  studies.length <= MAX_ANSWERS ? <StudyList studies={studies} /> : <LinkList pages={studies} />;

export const GuideCards = ({ guides }: { guides: Guide[] }): VNode => (
  <ul class="cards">
    {guides.map((guide) => (
      <li>
        <Link to={guide} />
        {(guide.description ?? guide.goal) && <p>{guide.description ?? guide.goal}</p>}
      </li>
    ))}
  </ul>
);

const LinkList = ({ pages }: { pages: { title: string; route: string }[] }): VNode => (
  <ul class="chips">
    {pages.map((page) => (
      <li>
        <Link to={page} />
      </li>
    ))}
  </ul>
);

export const ScenarioList = ({ scenarios }: { scenarios: Scenario[] }): VNode => (
  <LinkList pages={scenarios.map(({ id, route }) => ({ title: id, route }))} />
);
