import { SaxesParser } from 'saxes';
import type { Chart } from '../../src/charts/chart.ts';
import { standaloneChart } from '../../src/charts/svg/render.ts';

export interface Element {
  name: string;
  attributes: Record<string, string>;
  /** Its own classes and those of the elements around it. */
  classes: string[];
  text: string;
}

/** Every element, in order. Throws unless `xml` is well formed. */
export function parse(xml: string): Element[] {
  const elements: Element[] = [];
  const open: Element[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const classes = [...(open.at(-1)?.classes ?? []), ...(attributes.class?.split(' ') ?? [])];
    const element = { name, attributes, classes, text: '' };
    elements.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    for (const element of open) element.text += text;
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return elements;
}

export const drawn = (chart: Chart): Element[] => parse(standaloneChart(chart));

export const select = (elements: Element[], name: string, className?: string): Element[] =>
  elements.filter((element) => element.name === name && (!className || element.classes.includes(className)));

export const textsOf = (elements: Element[]): string[] => select(elements, 'text').map(({ text }) => text);

/** An attribute as a number, without its percent sign. */
export const numberOf = (element: Element | undefined, attribute: string): number =>
  Number.parseFloat(element?.attributes[attribute] ?? '');

export const labelled = (elements: Element[], words: string): Element | undefined =>
  select(elements, 'text').find(({ text }) => text === words);

/** The places that a path of moves and relative lines goes through, by stretch. */
export const stretchesIn = (path: Element | undefined): [number, number][][] =>
  (path?.attributes.d ?? '')
    .split('M')
    .slice(1)
    .map((stretch) => {
      const numbers = (stretch.replace(/h.*/, '').match(/-?[\d.]+/g) ?? []).map(Number);
      const spots: [number, number][] = [];
      for (let i = 0; i < numbers.length; i += 2) {
        const [x, y] = spots.at(-1) ?? [0, 0];
        spots.push([x + (numbers[i] ?? 0), y + (numbers[i + 1] ?? 0)]);
      }
      return spots;
    });

export function example<T>(examples: Record<string, T>, name: string): T {
  const found = examples[name];
  if (!found) throw new Error(`No example is named "${name}".`);
  return found;
}
