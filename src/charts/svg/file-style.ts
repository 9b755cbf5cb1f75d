import { THEMES, type Theme } from '../palette.ts';
import { FONT_SIZE } from './text.ts';

// What `chart.css` does for a page, in plain values that image editors understand too.

const SHAPES =
  `.ph-c-file{font:${FONT_SIZE}px system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif}` +
  '.ph-c-strong{font-weight:600}.ph-c-bar,.ph-c-quiet,.ph-c-sample{fill:currentColor}.ph-c-track{opacity:.4}' +
  '.ph-c-paint,.ph-c-box{fill:currentColor;stroke:currentColor;stroke-width:1.4;stroke-linejoin:round}' +
  '.ph-c-box{fill-opacity:.25}.ph-c-sample{opacity:.55}.ph-c-faint{opacity:.35}' +
  '.ph-c-line{fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round}' +
  '.ph-c-rule,.ph-c-median,.ph-c-whisker{stroke:currentColor}.ph-c-median{stroke-width:2.6}.ph-c-whisker{stroke-width:1.4}' +
  '.ph-c-halo{paint-order:stroke;stroke-width:3;stroke-linejoin:round}' +
  '.ph-c-hatch{stroke-width:1.4;stroke-linecap:round;opacity:.7}';

const colours = ({ text, muted, grid, surface, accent, grey, better, worse, palette }: Theme): string =>
  `.ph-c-file{fill:${text}}.ph-c-card{fill:${surface};stroke:${grid}}.ph-c-caveat{fill:${worse}}` +
  `.ph-c-grid{stroke:${grid}}.ph-c-track{fill:${grid}}.ph-c-axis{stroke:${muted}}` +
  `.ph-c-hollow{fill:${surface}}.ph-c-halo,.ph-c-hatch{stroke:${surface}}` +
  Object.entries({ text, quiet: muted, surface, accent, muted: grey, better, worse })
    .map(([name, colour]) => `.ph-c-${name}{color:${colour}}`)
    .join('') +
  palette.map((colour, index) => `.ph-t${index}{color:${colour}}`).join('');

export const fileStyle = (theme?: Theme): string =>
  SHAPES +
  (theme ? colours(theme) : `${colours(THEMES.light)}@media (prefers-color-scheme:dark){${colours(THEMES.dark)}}`);
