import type { StackChart } from '../chart.ts';
import { stackMarks } from '../lower/stack.ts';
import { drawMarks } from '../marks/render.ts';
import { stackEnds } from '../points.ts';
import { linearDomain, linearScale, type Scale } from '../scale.ts';
import {
  type Block,
  type Drawing,
  gap,
  heading,
  type Key,
  legend,
  paragraph,
  pattern,
  remark,
  stacked,
  type Viewport,
} from './drawing.ts';
import { group, line, text } from './markup.ts';
import { LINE_HEIGHT, phrases } from './text.ts';
import { tickRow } from './ticks.ts';

type Bar = StackChart['bars'][number];

const MINI_BARS = 4;

const patternId = ({ id }: Viewport, part: number): string => `${id}-${part}`;

const keyOf = (viewport: Viewport, part: number, label: string): Key => ({
  swatch: `<rect fill="url(#${patternId(viewport, part)})" x="-7" y="-6" width="14" height="12" rx="2"/>`,
  swatchWidth: 14,
  label,
});

function segments(bar: Bar, scale: Scale, span: number, viewport: Viewport): Block {
  const height = viewport.mini ? 12 : 26;
  const overhang = 1 + 4 / height;
  const { markup } = drawMarks({
    marks: [
      ...stackMarks(bar, span, (part) => patternId(viewport, part)),
      { type: 'rule', from: [0, overhang], to: [0, -overhang], ink: 'quiet' },
    ],
    scales: { x: scale.at, y: (y) => ((1 - y) * height) / 2, isOff: () => false, width: viewport.width, height },
  });
  return { markup, height };
}

function title(bar: Bar, viewport: Viewport): Block {
  const total = phrases([{ text: bar.text, style: 'strong' }], viewport.width / 2, 1)[0];
  const labelWidth = viewport.width - (total?.width ?? 0) - 10;
  const label = paragraph(phrases([{ text: bar.label, style: 'plain' }], labelWidth, viewport.mini ? 1 : 3), 0);
  const height = Math.max(label.height, LINE_HEIGHT);
  return {
    markup: label.markup + text(1, 0, height - LINE_HEIGHT / 2, total?.markup ?? '', 'end'),
    height: height + 3,
  };
}

/** Parts add up only on a linear axis, so a stack has no other. */
export function drawStack(chart: StackChart, viewport: Viewport): Drawing {
  const bars = viewport.mini ? chart.bars.slice(0, MINI_BARS) : chart.bars;
  const [low, high] = linearDomain(stackEnds(chart), true);
  const scale = linearScale([low, high], viewport.width < 400 ? 4 : 6, false);
  const rows = bars.flatMap((bar) => {
    const texts = viewport.mini
      ? []
      : bar.parts.flatMap((part, i) => (part.text ? [keyOf(viewport, i, part.text)] : []));
    return [
      gap(viewport.mini ? 2 : 10),
      title(bar, viewport),
      segments(bar, scale, high - low, viewport),
      gap(4),
      legend(texts, viewport, 0),
    ];
  });
  const hasAxis = !viewport.mini && bars.length > 0;
  const block = stacked([
    { markup: chart.parts.map(({ colour }, index) => pattern(patternId(viewport, index), colour)).join(''), height: 0 },
    heading(chart.value.title, '', '', viewport, 0),
    gap(4),
    legend(
      chart.parts.map(({ name }, index) => keyOf(viewport, index, name)),
      viewport,
      0,
    ),
    ...rows,
    hasAxis ? gap(8) : gap(0),
    { markup: hasAxis ? group('class="ph-c-axis"', line(0, 0, 1, 0)) : '', height: 0 },
    tickRow(hasAxis ? scale.ticks : [], { left: 0, right: 0, width: viewport.width }),
    remark(bars.length < chart.bars.length ? `and ${chart.bars.length - bars.length} more` : '', viewport.width, 0),
  ]);
  return { ...block, left: 0, right: 0 };
}
