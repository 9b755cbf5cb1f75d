import { groupBy, unique } from '../../base/collections.ts';
import { abbreviations } from '../names.ts';
import { type Phrase, phrases, type Span, widest, wrap } from './text.ts';

/** Sets each of `names` in at most `most` lines. One that must be cut keeps what differs, and no two end up alike. */
export function fittedNames(
  names: readonly string[],
  width: number,
  most: number,
  style: Span['style'] = 'plain',
): (name: string) => Phrase[] {
  const isBold = style === 'strong';
  const linesOf = (text: string): Phrase[] => phrases([{ text, style }], width, most);
  if (widest(names, isBold) <= width) return linesOf;
  const fits = (text: string): boolean => wrap(text, width, most + 1, isBold).length <= most;
  const distinct = unique(names);
  let shorter: ReturnType<typeof abbreviations> | undefined;
  const texts = new Map(
    distinct.map((name) => {
      let text = name;
      if (fits(text)) return [name, text];
      shorter ??= abbreviations(distinct);
      for (text of shorter(name)) if (fits(text)) break;
      return [name, text];
    }),
  );
  const alike = shorter ? groupBy(texts, ([, text]) => wrap(text, width, most, isBold).join('')).values() : [];
  for (const twins of alike)
    if (twins.length > 1)
      for (const [index, [name, text]] of twins.entries()) texts.set(name, `${text} (${index + 1})`);
  return (name) => linesOf(texts.get(name) ?? name);
}
