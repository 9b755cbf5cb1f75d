import type { Evaluation } from '../analysis/evaluation.ts';
import { error } from '../base/diagnostics.ts';
import { suggest } from '../base/suggest.ts';
import { quote } from '../base/text.ts';
import { fileRoute } from '../model/routes.ts';
import { placeOf } from '../model/source.ts';

/** Reports each file in `public/` that would replace something generated. */
export function checkPublicFiles({ hub, diagnostics }: Evaluation, routes: Iterable<string>): void {
  const fileAt = (route: string): string => (route === '' || route.endsWith('/') ? `${route}index.html` : route);
  const taken = new Set([...routes].map((route) => fileAt(route).toLowerCase()));
  for (const file of hub.files) {
    if (!file.startsWith('public/') || !taken.has(fileRoute(file).toLowerCase())) continue;
    const message = `perfhub writes /${fileRoute(file)} itself.`;
    diagnostics.push(error('duplicate-name', { file, line: 1 }, message, 'Rename or remove this file.'));
  }
}

/** Reports a logo or a style sheet that hub.yaml names and `public/` lacks. */
export function checkLogoAndStyles({ hub: { config, configSource, files }, diagnostics }: Evaluation): void {
  const published = [...files].filter((file) => file.startsWith('public/')).map(fileRoute);
  for (const [key, names] of [
    ['logo', config.logo === undefined ? [] : [config.logo]],
    ['css', config.css],
  ] as const) {
    for (const [index, name] of names.entries()) {
      if (published.includes(name)) continue;
      const fix =
        published.length > 0
          ? suggest(name, published, 'files in public/')
          : 'Put the file in public/, and name it from there.';
      diagnostics.push(
        error('dead-link', placeOf(configSource, key, index), `There is no ${quote(name)} in public/.`, fix),
      );
    }
  }
}
