import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { slugOf } from '../../../base/slug.ts';
import type { Chart } from '../../../charts/chart.ts';
import type { Theme } from '../../../charts/palette.ts';
import { figureCsv, figureNotes } from '../../../kinds/present.ts';
import { cautionSentence } from '../../../wording/caveats.ts';
import type { View } from './exploration.ts';
import { pictureOf } from './picture.ts';

const SAID_FOR_MS = 2500;
const NOTHING_SHOWN = 'Switch something on first.';

function save(blob: Blob, download: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A picture travels without its page, so it takes along its caveats and where it is from. */
function footnotesOf({ figure, own }: View, credit: string): string[] {
  const { study, points } = figure;
  const totals = points.filter(({ role }) => role === 'total');
  return [
    own?.summary ?? [],
    cautionSentence(totals.length > 0 ? totals : points) ?? [],
    figureNotes(figure).flatMap(({ kind, text }) => (kind === 'warning' ? `Warning: ${text}` : [])),
    `From “${study.title}”. ${credit}`,
  ].flat();
}

interface Props {
  view: View;
  /** The charts as they are on the screen. */
  charts: Chart[];
  theme: Theme;
  credit: string;
  copyLink(): Promise<void>;
}

export function Actions({ view, charts, theme, credit, copyLink }: Props): VNode {
  const [said, say] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => say(''), SAID_FOR_MS);
    return () => clearTimeout(timer);
  }, [said]);
  const { figure, values, state, own } = view;
  const name = [
    slugOf(figure.study.id),
    figure.spec.slug,
    state.metric && slugOf(state.metric),
    own?.summary && 'yours',
  ]
    .filter(Boolean)
    .join('-');

  async function savePicture(): Promise<void> {
    const picture = charts.length > 0 ? await pictureOf(charts, footnotesOf(view, credit), theme) : null;
    if (picture) save(picture, `${name}.png`);
    else say(charts.length > 0 ? 'This browser could not make the picture.' : NOTHING_SHOWN);
  }
  const saveValues = (): void =>
    values ? save(new Blob([figureCsv(values)], { type: 'text/csv' }), `${name}.csv`) : say(NOTHING_SHOWN);
  const copy = (): Promise<void> =>
    copyLink().then(
      () => say('Copied'),
      () => say('Could not copy. The address bar has the link.'),
    );

  return (
    <div class="actions">
      <button type="button" class="button download" onClick={saveValues}>
        Download CSV
      </button>
      {view.plots.length > 0 && (
        <button type="button" class="button download" onClick={savePicture}>
          Download PNG
        </button>
      )}
      <button type="button" class="button" onClick={copy}>
        Copy link
      </button>
      <output>{said}</output>
    </div>
  );
}
