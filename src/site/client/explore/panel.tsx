import { render, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Figure } from '../../../analysis/figure.ts';
import { claimsAsChosen } from '../../../analysis/rerun/chosen.ts';
import type { OpenStudy } from '../../../evaluation/open-bundle.ts';
import { figureTables } from '../../../kinds/present.ts';
import { claimsTable } from '../../../wording/rerun/conclusions.ts';
import { addStyles } from '../add-styles.ts';
import { Actions } from './actions.tsx';
import { explorationOf, type View } from './exploration.ts';
import styles from './explore.css' with { type: 'text' };
import { Legend } from './legend.tsx';
import { Menu } from './menu.tsx';
import { followOnPage, retitle } from './on-page.ts';
import { HeadToHead, OwnLists, OwnMenus } from './own-controls.tsx';
import { asChosen } from './own-figure.ts';
import { Plot } from './plot.tsx';
import { PUBLISHED, type State } from './state.ts';
import { Table } from './table.tsx';
import { useTheme } from './theme.ts';

addStyles(styles);

interface Props {
  study: OpenStudy;
  figure: Figure;
  /** The figure's element, and whether the page around it is its study's. */
  frame: Element;
  isInStudy: boolean;
  initial: State;
  onChange(state: State): void;
  onClose(): void;
  copyLink(): Promise<void>;
  addControls(within: Element): void;
}

/** The figure's tables and notes, in place of the page's. */
const Values = ({ view: { values, notes }, addControls }: Pick<Props, 'addControls'> & { view: View }): VNode => (
  <div class="explore-values">
    {values && figureTables(values).map((table) => <Table {...table} addControls={addControls} />)}
    <div class="figure-notes">
      {notes.map(({ kind, text }) => (
        <p class={kind}>{text}</p>
      ))}
    </div>
  </div>
);

function Panel({ study, figure, frame, isInStudy, initial, onChange, onClose, copyLink, addControls }: Props): VNode {
  const viewOf = useMemo(() => explorationOf(figure, study.figures), [figure, study]);
  const [view, setView] = useState(() => viewOf(initial));
  const { state, own, values } = view;
  const theme = useTheme();
  const set = (changes: Partial<State>): void => setView(viewOf({ ...state, ...changes }));
  const isPublished = JSON.stringify(state) === JSON.stringify(PUBLISHED);
  const hasChart = view.plots.length > 0;
  // The page's own table serves for as long as it has the same values.
  const hasOwnValues = view.figure !== figure || state.hidden.length > 0;
  // Claims are about the author's metric, whichever is drawn.
  const claimed = own ? asChosen(figure, own.chosen) : figure;
  const claims = useMemo(
    () => (claimed === figure ? [] : claimsAsChosen(study, new Map([[figure, claimed]]))),
    [study, figure, claimed],
  );
  const title = own?.summary ? `Your ${own.noun}: ${view.figure.title}` : view.figure.title;

  useLayoutEffect(() => onChange(state), [onChange, state]);
  useLayoutEffect(() => (title === figure.title ? undefined : retitle(frame, title)), [frame, figure, title]);
  useLayoutEffect(() => {
    if (!isInStudy || claimed === figure) return;
    followOnPage(study, figure, claimed);
    return () => followOnPage(study, figure, figure);
  }, [isInStudy, study, figure, claimed]);

  return (
    <>
      <div class="explore-controls">
        <Menu label="Metric" choices={view.metrics} state={state} onChoose={set} />
        <Menu label="Baseline" choices={view.baselines} state={state} onChoose={set} />
        {own && <OwnMenus own={own} state={state} set={set} />}
        {hasChart && (
          <label class="explore-scale">
            <input
              type="checkbox"
              checked={view.isLog}
              onChange={() => set({ scale: view.isLog ? 'linear' : 'log' })}
            />
            Log scale
          </label>
        )}
        <div class="explore-exits">
          <button type="button" class="button" aria-disabled={isPublished} onClick={() => set(PUBLISHED)}>
            Reset
          </button>
          <button type="button" class="button" onClick={onClose}>
            Close
          </button>
        </div>
      </div>
      {own && <OwnLists own={own} set={set} />}
      <div class="explore-warnings" aria-live="polite">
        {own?.summary && <p class="explore-yours">{own.summary}</p>}
        {view.warnings.map((text) => (
          <p>
            <strong>Warning: </strong>
            {text}
          </p>
        ))}
      </div>
      {view.plots.map(({ title: name, legend, chart }) => (
        <div class="chart">
          {name !== view.figure.title && <p class="chart-title">{name}</p>}
          {legend.length > 0 && <Legend items={legend} hidden={state.hidden} onChange={(hidden) => set({ hidden })} />}
          {chart ? (
            <Plot chart={chart} theme={theme} about={view.about} />
          ) : (
            <p class="explore-empty">Every series is switched off.</p>
          )}
        </div>
      ))}
      {!hasChart && !values && <p class="explore-empty">Nothing is left to show. Tick something, or reset.</p>}
      {!hasChart && <Values view={view} addControls={addControls} />}
      <div class="glance" aria-live="polite">
        <ul>
          {view.glance.map((line) => (
            <li>{line}</li>
          ))}
        </ul>
      </div>
      {claims.length > 0 && (
        <Table
          caption={`The study’s claims on ${figure.title}, with your choices. Numbers outside claims stay as published.`}
          table={claimsTable(claims, false)}
          addControls={addControls}
        />
      )}
      {own && own.systems.length > 1 && <HeadToHead own={own} state={state} set={set} addControls={addControls} />}
      <Actions
        view={view}
        charts={view.plots.flatMap(({ chart }) => chart ?? [])}
        theme={theme}
        credit={frame.querySelector('.figure-notes .credit')?.textContent ?? ''}
        copyLink={copyLink}
      />
      {hasChart && hasOwnValues && <Values view={view} addControls={addControls} />}
    </>
  );
}

/** Fills `host` with an interactive figure, and returns what empties it again. */
export function showPanel(host: HTMLElement, props: Props): () => void {
  render(<Panel {...props} />, host);
  return () => render(null, host);
}
