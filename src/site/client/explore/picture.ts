import type { Chart } from '../../../charts/chart.ts';
import type { Theme } from '../../../charts/palette.ts';
import { standaloneChart } from '../../../charts/svg/render.ts';

const WIDTH = 760;
const MARGIN = 20;
const SHARPNESS = 2;

/** A strip of the picture, which draws itself from y = 0. */
interface Strip {
  height: number;
  paint(context: CanvasRenderingContext2D): void;
}

const newCanvas = (width: number, height: number): HTMLCanvasElement =>
  Object.assign(document.createElement('canvas'), { width, height });

function textStrip(text: string, weight: number, size: number, fillStyle: string): Strip {
  const font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  const ruler = Object.assign(newCanvas(1, 1).getContext('2d') as CanvasRenderingContext2D, { font });
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ruler.measureText(longer).width <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const leading = Math.round(size * 1.5);
  return {
    height: lines.length * leading,
    paint(context) {
      Object.assign(context, { font, fillStyle, textBaseline: 'middle' });
      for (const [index, line] of lines.entries()) context.fillText(line, 0, (index + 0.5) * leading, WIDTH);
    },
  };
}

/** The chart's .svg file, which has its own title, notes and margins. */
async function fileStrip(chart: Chart, theme: Theme): Promise<Strip> {
  const svg = standaloneChart(chart, theme);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const width = WIDTH + 2 * MARGIN;
  const height = Math.round((image.height * width) / image.width);
  return { height, paint: (context) => context.drawImage(image, -MARGIN, 0, width, height) };
}

/** A PNG that stands alone: each chart with its title, legend and notes, then `footnotes`. Its size ignores the window's. */
export async function pictureOf(charts: Chart[], footnotes: string[], theme: Theme): Promise<Blob | null> {
  const note = (text: string): Strip => textStrip(text, 400, 12, theme.muted);
  const gap = { height: MARGIN, paint: () => {} };
  const drawings = await Promise.all(charts.map((chart) => fileStrip(chart, theme)));
  const strips = [...drawings, ...footnotes.map(note), gap];
  const height = strips.reduce((sum, strip) => sum + strip.height, 0);
  const canvas = newCanvas((WIDTH + 2 * MARGIN) * SHARPNESS, height * SHARPNESS);
  const context = canvas.getContext('2d');
  if (!context) return null;
  context.fillStyle = theme.surface;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(SHARPNESS, SHARPNESS);
  context.translate(MARGIN, 0);
  for (const strip of strips) {
    strip.paint(context);
    context.translate(0, strip.height);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
