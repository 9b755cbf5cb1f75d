import { THEMES, type Theme } from '../palette.ts';
import { FONT_SIZE } from './text.ts';

// What `chart.css` does for a page, in plain values that image editors understand too.

const SHAPES =
  `.ph-c-file{font:${FONT_SIZE}px system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif}` +
  '.ph-c-strong{font-weight:600}.ph-c-bar{fill:currentColor}.ph-c-track{opacity:.4}' +
  '.ph-c-paint{fill:currentColor;stroke:currentColor;stroke-width:1.4;stroke-linejoin:round}' +
  '.ph-c-line{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}' +
  '.ph-c-halo{paint-order:stroke;stroke-width:3;stroke-linejoin:round}.ph-c-whisker{stroke-width:1.4}.ph-c-rim{stroke-width:3.4;stroke-linecap:square;opacity:.75}' +
  '.ph-c-hatch{stroke-width:1.4;stroke-linecap:round;opacity:.7}';

const colours = ({ text, muted, grid, surface, palette }: Theme, caveat: string): string =>
  `.ph-c-file{fill:${text}}.ph-c-card{fill:${surface};stroke:${grid}}.ph-c-quiet{color:${muted}}` +
  `.ph-c-quiet:not(.ph-c-line){fill:${muted}}.ph-c-caveat{fill:${caveat}}.ph-c-grid{stroke:${grid}}.ph-c-track{fill:${grid}}` +
  `.ph-c-axis{stroke:${muted}}.ph-c-whisker,.ph-c-step{stroke:${text}}.ph-c-round{fill:${surface};stroke:${text}}` +
  `.ph-c-hollow{fill:${surface}}.ph-c-halo,.ph-c-rim,.ph-c-hatch,.ph-c-seam{stroke:${surface}}` +
  palette.map((colour, index) => `.ph-t${index}{color:${colour}}`).join('');

export const FILE_STYLE = `${SHAPES}${colours(THEMES.light, '#a8400a')}@media (prefers-color-scheme:dark){${colours(THEMES.dark, '#ffb27a')}}`;
