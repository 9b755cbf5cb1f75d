import { join } from 'node:path';
import type { Command } from 'commander';
import { unique } from '../../base/collections.ts';
import { type Diagnostic, isError, tidyDiagnostics } from '../../base/diagnostics.ts';
import { UsageError } from '../../base/failure.ts';
import { countOf } from '../../base/text.ts';
import { hubSettings } from '../../load/hub.ts';
import { isFile, wayTo } from '../../load/paths.ts';
import { listedFiles, README, readSyncedFiles } from '../../load/synced/files.ts';
import { giveUp } from '../checked.ts';
import { examples, hubFolder, hubOption, pathFrom } from '../options.ts';
import { printProblems, tally } from '../problems.ts';
import { applyChanges, changesTo } from '../sync/changes.ts';
import { print, progress, shownPath } from '../terminal.ts';

interface SyncOptions {
  hub: string;
  assets?: string;
  check?: boolean;
  strict?: boolean;
}

/** As paths from the hub's folder. */
function filesToSync(typed: string[], root: string, problems: Diagnostic[]): string[] {
  const absent = typed.find((file) => !isFile(pathFrom(file)));
  if (absent !== undefined) throw new UsageError(`There is no file ${absent}.`, 'Name a Markdown file.');
  if (typed.length > 0) return unique(typed.map((file) => wayTo(root, pathFrom(file))));
  const { hub } = hubSettings(root);
  if (hub.config.sync || hub.diagnostics.some(isError)) return listedFiles(hub, problems);
  const readme = [pathFrom(README), join(root, README)].find(isFile);
  if (readme) return [wayTo(root, readme)];
  throw new UsageError(`There is no ${README} here.`, 'Name a Markdown file, or list some under "sync" in hub.yaml.');
}

async function sync(typed: string[], { hub, assets, check, strict }: SyncOptions): Promise<void> {
  const root = hubFolder(hub);
  progress('Checking…');
  const problems: Diagnostic[] = [];
  const files = readSyncedFiles(root, filesToSync(typed, root, problems), problems);
  const changes = await changesTo(root, files, problems, assets === undefined ? undefined : pathFrom(assets));
  const diagnostics = tidyDiagnostics([...changes.diagnostics, ...(check ? changes.stale : [])]);
  if (strict ? diagnostics.length > 0 : diagnostics.some(isError)) return giveUp(diagnostics, root);

  printProblems(diagnostics, root);
  applyChanges(changes);
  for (const path of changes.writes.keys()) print(`Wrote ${shownPath(path)}`);
  for (const path of changes.removals) print(`Removed ${shownPath(path)}`);
  const regions = files.flatMap(({ page }) => page.regions).length;
  const claims = [...changes.evaluation.claims.values()].filter(({ page }) => files.some((file) => file.page === page));
  const warnings = diagnostics.length > 0 ? `, with ${tally(diagnostics)}` : '';
  print(`Up to date: ${countOf(regions, 'region')} and ${countOf(claims.length, 'claim')}${warnings}.`);
}

export function define(command: Command): void {
  command
    .argument('[file...]', 'Markdown files (default: those under "sync" in hub.yaml, else README.md)')
    .addOption(hubOption())
    .option('--assets <dir>', 'where charts and badges go (default: perfhub/ beside each file)')
    .option('--check', 'write nothing, and fail if a region is stale or a claim is broken')
    .option('--strict', 'fail on warnings too')
    .addHelpText('after', examples('perfhub sync', 'perfhub sync README.md docs/speed.md --hub perf --check'))
    .action(sync);
}
