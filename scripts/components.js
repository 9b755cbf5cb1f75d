// Makes `perfhub/components` from the registry: an .astro file for each component, their types and their styles.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Sheets with rules for plain elements, which must not reach what the host writes inside a component. */
const FOR_ELEMENTS = ['tokens.css', 'prose.css'];

/** At-rules that may not stand inside a style rule. */
const UNNESTABLE = /^@(?:keyframes|font-face|property|page|counter-style)\b.*?^\}/gms;

/** An esbuild plugin that confines the hub's style sheets to the components. */
export const confinedStyles = {
  name: 'confined-styles',
  setup: ({ onLoad }) =>
    onLoad({ filter: /[\\/]styles[\\/](parts[\\/])?[\w-]+\.css$/ }, ({ path }) => {
      const css = readFileSync(path, 'utf8');
      const tokens = /^:root \{(.*?)^\}/ms;
      const scope = FOR_ELEMENTS.includes(basename(path)) ? '.perfhub:where(.not-content)' : '.perfhub';
      const rules = css
        .replace(tokens, '')
        .replace(UNNESTABLE, '')
        .replace(/:root|:where\(\.prose\)/g, '&');
      const outside = css.match(UNNESTABLE)?.join('') ?? '';
      return { contents: `${outside} .perfhub {${tokens.exec(css)?.[1] ?? ''}} ${scope} {${rules}}`, loader: 'css' };
    }),
};

/** The files by their names. `propTypes` has the members of each component's props, as TypeScript. */
export function componentFiles(root, propTypes) {
  const template = readFileSync(join(root, 'src/site/astro/components/component.astro'), 'utf8').trimEnd();
  const names = [...propTypes.keys()];
  const declared = ([name, members]) =>
    `export interface ${name}Props {\n${members.map((member) => `  ${member};\n`).join('')}}\n` +
    `export declare function ${name}(props: ${name}Props): any;\n`;
  return [
    ...names.map((name) => [`${name}.astro`, template.replace("name = 'Value'", `name = '${name}'`)]),
    ['index.js', names.map((name) => `export { default as ${name} } from './${name}.astro';\n`).join('')],
    ['index.d.ts', [...propTypes].map(declared).join('\n')],
  ];
}
