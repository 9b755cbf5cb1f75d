import type { VNode } from 'preact';
import type { Figure } from '../../../analysis/figure.ts';
import { type Again, type Conclusions, hasValues } from '../../../analysis/rerun/conclusions.ts';
import { inlineChart } from '../../../charts/svg/render.ts';
import { overlayChart } from '../../../kinds/present.ts';
import { claimsTable, conclusionsAnswer, ratiosTable } from '../../../wording/rerun/conclusions.ts';
import type { MoodTable } from '../../../wording/rerun/section.ts';
import { valuesTable } from '../../../wording/rerun/values.ts';

function Table({ table: { columns, rows, moods } }: { table: MoodTable }): VNode | null {
  const classes = columns.map(({ numeric }) => (numeric ? 'number' : undefined));
  return rows.length === 0 ? null : (
    <div class="table">
      <div tabindex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ title }, at) => (
                <th class={classes[at]}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ cells }, row) => (
              <tr>
                {cells.map((cell, at) => (
                  <td class={classes[at]} data-mood={at === 0 ? moods[row] : undefined}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Overlay({ figure }: { figure: Again<Figure> }): VNode {
  const { title, study, spec } = figure.published;
  const chart = overlayChart(figure);
  const markup = chart ? inlineChart(chart, `yours/${study.id}/${spec.id}`) : '';
  return (
    <>
      <h3>{title}</h3>
      <div class="chart" dangerouslySetInnerHTML={{ __html: markup }} />
      <Table table={valuesTable(figure)} />
      <Table table={ratiosTable([figure], false)} />
    </>
  );
}

/** The claims and the figures on one dataset, with the reader's run beside the published one. */
export function Results({ conclusions }: { conclusions: Conclusions }): VNode {
  return (
    <>
      <Table table={claimsTable(conclusions.claims, false)} />
      {conclusionsAnswer(conclusions).notes.map((note) => (
        <p class="credit">{note}</p>
      ))}
      {conclusions.figures
        .filter(({ now }) => hasValues(now))
        .map((figure) => (
          <Overlay figure={figure} />
        ))}
    </>
  );
}
