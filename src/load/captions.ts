import { type Diagnostic, type Place, warning } from '../base/diagnostics.ts';
import { COMPONENTS, componentOf, isComponentName } from '../document/components/registry.ts';
import type { Caption, Page, Study, Use } from '../model/page.ts';
import { placeOf } from '../model/source.ts';
import { readBody } from './body.ts';
import { parseMdx } from './markdown.ts';

/** A code span, which stays as it is; a setting; or any other tag. */
const TAG = /(`+).*?\1|<Given>(.*?)<\/Given>|<([A-Z]\w*)((?:\s+\w+(?:=(?:"[^"]*"|'[^']*'|\{[^}]*\}))?)*)\s*(\/?)>/gs;

/** The component of one tag. Its problems are warnings, since such a text was once shown as it was typed. */
function readTag(tag: string, place: Place, diagnostics: Diagnostic[]): Use | undefined {
  const problems: Diagnostic[] = [];
  const tree = parseMdx(tag, place.file, problems);
  const [use] = tree ? readBody(tree, place.file, problems).uses.values() : [];
  diagnostics.push(...problems.map((problem) => ({ ...problem, ...place, severity: 'warning' as const })));
  return use && { ...use, place };
}

function readCaption(text: string, place: Place, diagnostics: Diagnostic[], more: Partial<Caption> = {}): Caption {
  const parts: Caption['parts'] = [];
  let end = 0;
  for (const { 0: tag, 2: setting, 3: name = '', 4: props, 5: slash, index } of text.matchAll(TAG)) {
    if (setting === undefined && !(isComponentName(name) && (props || slash))) continue;
    if (isComponentName(name) && !COMPONENTS[name].quote) {
      const fix = 'Only numbers, such as <Value … />, and <Given> can. Move this into the body of the page.';
      diagnostics.push(warning('misplaced-component', place, `<${name}> cannot stand in a title or a note.`, fix));
      continue;
    }
    const use = setting === undefined ? readTag(tag, place, diagnostics) : undefined;
    // In a figure's title, that figure is meant.
    if (use && more.figure !== undefined) use.props.figure ??= more.figure;
    parts.push(text.slice(end, index), { tag, use, text: setting ?? tag });
    end = index + tag.length;
  }
  return { text, shown: text, place, parts: [...parts, text.slice(end)], ...more };
}

/** The texts in the props of components, such as a callout's title. */
export const readPropCaptions = (uses: Page['uses'], diagnostics: Diagnostic[]): Caption[] =>
  [...uses.values()].flatMap((use) =>
    (componentOf(use).captions ?? []).flatMap((prop) => {
      const text = use.props[prop] as string | undefined;
      return text ? readCaption(text, use.place, diagnostics) : [];
    }),
  );

export const readFigureTitles = (figures: Study['figures'], diagnostics: Diagnostic[]): Caption[] =>
  figures.flatMap(({ id, title, source }) =>
    title ? readCaption(title, placeOf(source, 'title'), diagnostics, { figure: id }) : [],
  );

/** The short texts of a page that are not its body: in its front matter, and in the props of its components. */
export function readCaptions(page: Page, diagnostics: Diagnostic[]): Caption[] {
  const captions: Caption[] = [];
  const add = (text: string | null | undefined, place: Place, more?: Partial<Caption>): void => {
    if (text) captions.push(readCaption(text, place, diagnostics, more));
  };
  const at = (...path: (string | number)[]): Place => placeOf(page.frontMatter, ...path);
  add(page.title, at('title'));
  add(page.description, at('description'));
  if (page.kind === 'guide') add(page.goal, at('goal'));
  if (page.kind === 'study') {
    add(page.question, at('question'));
    for (const key of ['varied', 'fixed', 'notes'] as const)
      for (const [index, text] of (page[key] ?? []).entries())
        add(text, at(key, index), { isSetting: key !== 'notes' });
    captions.push(...readFigureTitles(page.figures, diagnostics));
  }
  return [...captions, ...readPropCaptions(page.uses, diagnostics)];
}
