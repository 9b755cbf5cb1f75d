import { THEMES, type Theme } from '../palette.ts';
import { FONT_SIZE } from './text.ts';

// What `chart.css` does for a page, in plain values that image editors understand too.

const SHAPES =
  `.ph-file{font:${FONT_SIZE}px system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif}` +
  '.ph-strong{font-weight:600}.ph-bar{fill:currentColor}.ph-track{opacity:.4}' +
  '.ph-paint{fill:currentColor;stroke:currentColor;stroke-width:1.4;stroke-linejoin:round}' +
  '.ph-line{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}' +
  '.ph-halo{paint-order:stroke;stroke-width:3;stroke-linejoin:round}.ph-whisker{stroke-width:1.4}' +
  '.ph-hatch{stroke-width:1.4;stroke-linecap:round;opacity:.7}';

const colours = ({ text, muted, grid, surface, palette }: Theme, caveat: string): string =>
  `.ph-file{fill:${text}}.ph-card{fill:${surface};stroke:${grid}}.ph-quiet{color:${muted}}` +
  `.ph-quiet:not(.ph-line){fill:${muted}}.ph-caveat{fill:${caveat}}.ph-grid{stroke:${grid}}.ph-track{fill:${grid}}` +
  `.ph-axis{stroke:${muted}}.ph-whisker,.ph-step{stroke:${text}}.ph-round{fill:${surface};stroke:${text}}` +
  `.ph-hollow{fill:${surface}}.ph-halo,.ph-hatch,.ph-seam{stroke:${surface}}` +
  palette.map((colour, tone) => `.ph-t${tone}{color:${colour}}`).join('');

export const FILE_STYLE = `${SHAPES}${colours(THEMES.light, '#a8400a')}@media (prefers-color-scheme:dark){${colours(THEMES.dark, '#ffb27a')}}`;
