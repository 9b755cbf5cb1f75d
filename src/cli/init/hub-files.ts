import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nearestWith, wayTo } from '../../load/paths.ts';
import { filesIn } from '../../site/build/manifest.ts';
import { STAGING } from '../../site/build/out-folder.ts';
import { packageFile } from '../../site/package-files.ts';
import type { NewFile } from './new-files.ts';

/** A hub's files, by their paths in it. */
export type HubFiles = Map<string, string | Uint8Array>;

export const CONFIG_FILE = 'content/hub.yaml';

const INSTALLED_SCHEMAS = 'node_modules/perfhub/lib/schemas';
const SCHEMA_FILES: [schema: string, files: RegExp][] = [
  ['hub', /^content\/hub\.yaml$/],
  ['study', /^content\/studies\//],
  ['guide', /^content\/guides\//],
  ['dataset', /^data\/[^/]+\.yaml$/],
  ['run', /^data\/.+\.yaml$/],
];

export function starterFiles(): HubFiles {
  const folder = packageFile('starter');
  return new Map(
    filesIn(folder)
      .sort()
      .map((file) => [file, readFileSync(join(folder, file), 'utf8')]),
  );
}

/** The files as they go into `root`: with a pointer for editors in each YAML, and a .gitignore. */
export function placeHubFiles(root: string, files: HubFiles): NewFile[] {
  // A path into a global install would work on this machine alone, so the hub then gets its own copies.
  const project = nearestWith(root, INSTALLED_SCHEMAS);
  const schemas = project === null ? join(root, '.schemas') : join(project, INSTALLED_SCHEMAS);
  const used = new Set<string>();
  const placed = [...files].map(([file, content]): NewFile => {
    const path = join(root, file);
    const [schema] = SCHEMA_FILES.find(([, pattern]) => pattern.test(file)) ?? [];
    if (!schema || typeof content !== 'string') return { path, content };
    used.add(`${schema}.json`);
    const pointer = `# yaml-language-server: $schema=${wayTo(dirname(path), join(schemas, `${schema}.json`))}\n`;
    return {
      path,
      content: content.replace(/^(?:---\n)?/, (fence) => fence + pointer),
    };
  });
  const copies = [...used].map((name) => ({
    path: join(schemas, name),
    content: readFileSync(packageFile(`lib/schemas/${name}`)),
    optional: true,
  }));
  // Written here and not kept in starter/, since npm leaves a .gitignore out of a package.
  const ignored = { path: join(root, '.gitignore'), content: `/dist/\n${STAGING}*\nnode_modules/\n`, optional: true };
  return [...placed, ignored, ...(project === null ? copies : [])];
}
