import type { VNode } from 'preact';
import type { LegendItem } from '../../../charts/legend.ts';
import { colourClass, OUTLINES } from '../../../charts/svg/markup.ts';
import { HATCH_SIZE, hatchOf, markerOf } from '../../../charts/symbols.ts';

function Swatch(item: Omit<LegendItem, 'name'>): VNode {
  const { colour, look, dash } = item;
  const { shape, hollow } = markerOf(colour ?? 0);
  const tile = (x: number, y: number) => (
    <path class="ph-c-hatch" transform={`translate(${x} ${y})`} d={hatchOf(colour ?? 0)} />
  );
  const width = look === 'line' ? 28 : look === 'marked-line' ? 22 : 2 * HATCH_SIZE;
  return (
    <svg
      class={colourClass(item)}
      width={width}
      height="12"
      viewBox={`${-width / 2} -6 ${width} 12`}
      aria-hidden="true"
    >
      {look === 'bar' && <rect class="ph-c-bar" x={-HATCH_SIZE} y="-6" width={width} height="12" />}
      {look === 'bar' && [-HATCH_SIZE, 0].flatMap((x) => [tile(x, -HATCH_SIZE), tile(x, 0)])}
      {look.endsWith('line') && (
        <path
          class="ph-c-line"
          d={`M${1 - width / 2} 0h${width - 2}`}
          stroke-width="2"
          stroke-dasharray={look === 'line' && dash.length > 0 ? dash.join(' ') : 'none'}
        />
      )}
      {look.startsWith('marke') && (
        <g class={hollow ? 'ph-c-paint ph-c-hollow' : 'ph-c-paint'}>
          {shape === 'circle' ? <circle r="3.6" /> : <path d={OUTLINES[shape]} />}
        </g>
      )}
    </svg>
  );
}

interface Props {
  items: LegendItem[];
  hidden: string[];
  onChange(hidden: string[]): void;
}

/** A legend whose entries switch their series on and off. */
export const Legend = ({ items, hidden, onChange }: Props): VNode => (
  <fieldset class="explore-legend" aria-label="Series">
    {items.map(({ name, ...looks }) => (
      <label key={name}>
        <input
          type="checkbox"
          checked={!hidden.includes(name)}
          onChange={() => onChange(hidden.includes(name) ? hidden.filter((one) => one !== name) : [...hidden, name])}
        />
        <Swatch {...looks} />
        <span>{name}</span>
      </label>
    ))}
  </fieldset>
);
