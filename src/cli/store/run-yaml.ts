import { type Diagnostic, isError, Problem, warning } from '../../base/diagnostics.ts';
import { listOf, quote } from '../../base/text.ts';
import type { Meta } from '../../importers/imported.ts';
import { Loader } from '../../load/cache.ts';
import { readSettings } from '../../load/settings.ts';
import { runSchema } from '../../model/schemas/dataset.ts';
import { placeOf } from '../../model/source.ts';
import type { TextFile } from './text-file.ts';
import { withValue } from './yaml-edit.ts';

const FACTS = ['date', 'host', 'cpu', 'commit', 'subject', 'url', 'tool'] as const;

/** Marks the note that says how the rows were measured, which goes when they do. */
export const METHOD_START = 'Measured by `perfhub run`';

/** The run's YAML with where its results come from. Only results that replace the run's overwrite what it says. */
export function describedRun(
  root: string,
  { file, text }: TextFile,
  meta: Meta & { method?: string | undefined; saved?: string | undefined },
  replaces: boolean,
  diagnostics: Diagnostic[],
): string {
  const loader = new Loader(root);
  const { data: known, source } = readSettings(loader, runSchema, file, text !== '');
  if (loader.diagnostics.some(isError)) throw new Problem(...loader.diagnostics);

  let edited = text;
  for (const fact of FACTS) {
    const [was, is] = [known[fact], meta[fact]];
    if (is === undefined || is === was) continue;
    if (was === undefined || replaces) edited = withValue(edited, [fact], is);
    else if (fact !== 'date' && fact !== 'tool') {
      const message = `The run's ${fact} is ${quote(was)}, but the rows now added come from ${quote(is)}.`;
      const fix = 'If they do differ, keep these results in a run of their own, with --run.';
      diagnostics.push(warning('import-mixed-runs', placeOf(source, fact), message, fix));
    }
  }

  if (meta.saved !== undefined && known.date === undefined) edited = withValue(edited, ['saved'], meta.saved);

  const notes = known.notes.filter((note) => !(replaces && note.startsWith(METHOD_START)) && note !== meta.method);
  if (meta.method !== undefined) notes.push(meta.method);
  if (notes.join('\n') !== known.notes.join('\n')) edited = withValue(edited, ['notes'], notes);

  const kept = replaces ? FACTS.filter((fact) => known[fact] !== undefined && meta[fact] === undefined) : [];
  if (kept[0]) {
    const message = `The new results do not give their ${listOf(kept)}, so what this file said of the old ones stays.`;
    diagnostics.push(
      warning('import-kept-facts', placeOf(source, kept[0]), message, 'Correct it if it no longer holds.'),
    );
  }
  return edited;
}
