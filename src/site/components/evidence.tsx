import type { ComponentChildren, VNode } from 'preact';
import type { StudyResult } from '../../analysis/evaluation.ts';
import { glanceLines } from '../../kinds/present.ts';
import { figureAnchor, SECTIONS } from '../../model/routes.ts';
import { derivedVaried, remeasureCommands } from '../../wording/study.ts';
import type { Section } from '../view.ts';
import { CodeBlock } from './code-block.tsx';
import { Bullets, Facts } from './elements.tsx';
import { FigureView } from './figure.tsx';
import { Snippet } from './snippet.tsx';

const listed = (items: ComponentChildren[]): ComponentChildren =>
  items.length > 1 ? <Bullets items={items} /> : items[0];
const snippets = (texts: string[]): VNode[] => texts.map((text) => <Snippet text={text} />);

function Varied({ result }: { result: StudyResult }): VNode {
  const { varied, fixed, notes } = result.study;
  return (
    <Facts
      facts={[
        [
          'Varied',
          listed(varied ? snippets(varied) : derivedVaried(result)) ??
            'Nothing: the study looks into one configuration.',
        ],
        ['Held fixed', listed(snippets(fixed))],
        ['Notes', listed(snippets(notes))],
      ]}
    />
  );
}

const Glance = ({ result: { figures } }: { result: StudyResult }): VNode => (
  <div class="glance">
    {figures.map((figure) => (
      <>
        {figures.length > 1 && (
          <p class="glance-figure">
            <a href={`#${figureAnchor(figure.spec)}`}>{figure.title}</a>
          </p>
        )}
        <Bullets items={glanceLines(figure)} />
      </>
    ))}
  </div>
);

/** What `<Evidence />` places. */
export function evidenceSections(result: StudyResult): Section[] {
  const { varied, evidence, glance } = SECTIONS.study;
  const { figures } = result;
  return [
    { id: varied, title: 'What we varied', content: <Varied result={result} />, isSearchable: true },
    {
      id: evidence,
      title: 'Evidence',
      content: figures.map((figure) => <FigureView figure={figure} />),
      entries: figures.map(({ spec, title }) => ({ id: figureAnchor(spec), title, isNested: true })),
      isSearchable: true,
    },
    { id: glance, title: 'At a glance', content: <Glance result={result} />, isSearchable: true },
  ];
}

export function Remeasure({ result }: { result: StudyResult }): ComponentChildren {
  const commands = remeasureCommands(result);
  return (
    commands.length > 0 && (
      <div class="remeasure" data-pagefind-ignore>
        <CodeBlock text={commands.join('\n')} title="Remeasure on your hardware" />
      </div>
    )
  );
}
