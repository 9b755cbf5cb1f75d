import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Evaluation } from '../../analysis/evaluation.ts';
import { type Diagnostic, error, isError, tidyDiagnostics, warning } from '../../base/diagnostics.ts';
import { documentContext } from '../../document/assemble.ts';
import { evaluate } from '../../evaluation/evaluate.ts';
import { planSync } from '../../export/regions/plan.ts';
import { hubSettings, loadHub } from '../../load/hub.ts';
import { wayTo } from '../../load/paths.ts';
import { type ReadFile, withSyncedFiles } from '../../load/synced/files.ts';
import type { Hub } from '../../model/hub.ts';
import { hubSchema } from '../../model/schemas/hub.ts';
import { isTaken } from '../init/new-files.ts';
import { writeAtomically } from '../store/text-file.ts';
import { shownPath } from '../terminal.ts';
import { isOwnImage, readImage, stamped, writtenImages } from './images.ts';

const ASSETS = 'perfhub';

export interface Changes {
  evaluation: Evaluation;
  /** With an error among these, nothing may be written. */
  diagnostics: Diagnostic[];
  /** By absolute path. Images come before the file that shows them. */
  writes: Map<string, string>;
  removals: string[];
  /** The same changes as errors, for `--check`. */
  stale: Diagnostic[];
}

/** Whether a file shows anything but its own figures. */
const quotesHub = ({ page, data }: ReadFile): boolean =>
  [...page.uses.values()].some(
    ({ component, props: { figure, study } }) =>
      component === 'Findings' || study !== undefined || (typeof figure === 'string' && !data.has(figure)),
  );

/** A hub's warnings are for `check` to show, but no number is written from a hub that has an error. */
function concerning({ diagnostics }: Evaluation, hub: Hub): Diagnostic[] {
  const pages = new Set(hub.pages.map(({ file }) => file));
  return diagnostics.filter((one) => isError(one) || !pages.has(one.file));
}

/** Works out what `sync` would do to these files, and writes nothing. `problems` are those of reading them. */
export async function changesTo(
  root: string,
  files: ReadFile[],
  problems: Diagnostic[],
  assets?: string,
): Promise<Changes> {
  const bare = hubSettings(root);
  const hub = bare.isHub && files.some(quotesHub) ? loadHub(root) : { ...bare.hub, config: hubSchema.parse({}) };
  const evaluation = evaluate(await withSyncedFiles(hub, files, problems));
  const diagnostics = concerning(evaluation, hub);
  const changes: Changes = { evaluation, diagnostics, writes: new Map(), removals: [], stale: [] };
  if (diagnostics.some(isError)) return changes;

  const documents = documentContext(evaluation);
  const used = new Set<string>();
  const written = new Map<string, string>();
  for (const { page } of files) {
    const { file } = page;
    const path = resolve(root, file);
    const folder = assets ?? join(dirname(path), ASSETS);
    const { text, staleLines, images, warnings } = planSync(documents, page, wayTo(dirname(path), folder));
    const stale = (line: number, message: string) =>
      changes.stale.push(
        error('region-stale', { file, line }, message, 'Run "perfhub sync", and commit what it changes.'),
      );
    diagnostics.push(...warnings);
    if (page.regions.length === 0) {
      const fix = 'Add one with "perfhub init --readme --from FILE". A marker in a code block is only an example.';
      diagnostics.push(warning('no-regions', { file, line: 1 }, 'This file has no regions.', fix));
    }
    for (const line of staleLines) stale(line, 'This region does not show what the data gives.');
    for (const [name, { svg, line }] of images) {
      const image = join(folder, name);
      const content = stamped(svg, image, path);
      if (used.has(image) || (isTaken(image) && !isOwnImage(image, path))) {
        const message = `${shownPath(image)} is in the way: perfhub did not write it for this file.`;
        const fix = 'Move it, give the figure another id, or choose another folder with --assets.';
        diagnostics.push(error('duplicate-name', { file, line }, message, fix));
      } else if (readImage(image) !== content) {
        changes.writes.set(image, content);
        if (!staleLines.includes(line)) stale(line, `The image ${shownPath(image)} does not show what the data gives.`);
      }
      used.add(image);
    }
    if (text !== page.text) changes.writes.set(path, text);
    for (const image of writtenImages(page, path, folder)) written.set(image, file);
  }
  for (const [image, file] of [...written].filter(([path]) => !used.has(path))) {
    changes.removals.push(image);
    const message = `No region shows ${shownPath(image)} any more.`;
    changes.stale.push(error('region-stale', { file, line: 1 }, message, 'Run "perfhub sync" to remove it.'));
  }
  return { ...changes, diagnostics: tidyDiagnostics(diagnostics) };
}

export function applyChanges({ writes, removals }: Changes): void {
  for (const [path, text] of writes) {
    mkdirSync(dirname(path), { recursive: true });
    // No lock is held, so each process has a draft of its own.
    writeAtomically(path, text, `.perfhub-${process.pid}.tmp`);
  }
  for (const path of removals) {
    rmSync(path);
    if (basename(dirname(path)) === ASSETS && readdirSync(dirname(path)).length === 0) rmdirSync(dirname(path));
  }
}
