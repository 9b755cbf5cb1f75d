import { render, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Figure } from '../../../analysis/figure.ts';
import { legendItemsOf, without } from '../../../charts/legend.ts';
import { figureNotes, figureTables } from '../../../kinds/present.ts';
import { addStyles } from '../add-styles.ts';
import { Actions } from './actions.tsx';
import { explorationOf } from './exploration.ts';
import styles from './explore.css' with { type: 'text' };
import { Legend } from './legend.tsx';
import { Menu } from './menu.tsx';
import { Plot } from './plot.tsx';
import { PUBLISHED, type State } from './state.ts';
import { Table } from './table.tsx';
import { useTheme } from './theme.ts';

addStyles(styles);

interface Props {
  figure: Figure;
  studyFigures: readonly Figure[];
  initial: State;
  /** The page's line on where the data is from. */
  credit: string;
  onChange(state: State): void;
  onClose(): void;
  copyLink(): Promise<void>;
  addCopyButtons(within: Element): void;
}

function Panel({ figure, studyFigures, initial, credit, onChange, onClose, copyLink, addCopyButtons }: Props): VNode {
  const viewOf = useMemo(() => explorationOf(figure, studyFigures), [figure, studyFigures]);
  const [view, setView] = useState(() => viewOf(initial));
  const { state } = view;
  const theme = useTheme();
  const shown = useMemo(() => view.charts.map((chart) => without(chart, view.state.hidden)), [view]);
  useLayoutEffect(() => onChange(state), [onChange, state]);
  const set = (changes: Partial<State>): void => setView(viewOf({ ...state, ...changes }));
  const isPublished = JSON.stringify(state) === JSON.stringify(PUBLISHED);

  return (
    <>
      <div class="explore-controls">
        <Menu label="Metric" choices={view.metrics} state={state} onChoose={set} />
        <Menu label="Baseline" choices={view.baselines} state={state} onChoose={set} />
        <label class="explore-scale">
          <input type="checkbox" checked={view.isLog} onChange={() => set({ scale: view.isLog ? 'linear' : 'log' })} />
          Log scale
        </label>
        <div class="explore-exits">
          <button type="button" class="button" aria-disabled={isPublished} onClick={() => set(PUBLISHED)}>
            Reset
          </button>
          <button type="button" class="button" onClick={onClose}>
            Close
          </button>
        </div>
      </div>
      {view.charts.map((whole, index) => {
        const chart = shown[index];
        const items = legendItemsOf(whole);
        return (
          <div class="chart">
            {whole.title !== figure.title && <p class="chart-title">{whole.title}</p>}
            {items.length > 0 && <Legend items={items} hidden={state.hidden} onChange={(hidden) => set({ hidden })} />}
            {chart ? (
              <Plot chart={chart} theme={theme} about={view.about} />
            ) : (
              <p class="explore-empty">Every series is switched off.</p>
            )}
          </div>
        );
      })}
      <div class="glance" aria-live="polite">
        <ul>
          {view.glance.map((line) => (
            <li>{line}</li>
          ))}
        </ul>
      </div>
      <Actions
        view={view}
        charts={shown.filter((chart) => chart !== null)}
        theme={theme}
        credit={credit}
        copyLink={copyLink}
      />
      {state.metric !== null && (
        <div class="explore-values">
          {figureTables(view.figure).map((table) => (
            <Table {...table} addCopyButtons={addCopyButtons} />
          ))}
          <div class="figure-notes">
            {figureNotes(view.figure).map(({ kind, text }) => (
              <p class={kind}>
                {kind === 'warning' && <strong>Warning: </strong>}
                {text}
              </p>
            ))}
          </div>
        </div>
      )}
    </>
  );
}

/** Fills `host` with an interactive figure, and returns what empties it again. */
export function showPanel(host: HTMLElement, props: Props): () => void {
  render(<Panel {...props} />, host);
  return () => render(null, host);
}
