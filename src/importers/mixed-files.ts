import { type Diagnostic, warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import type { Imported } from './imported.ts';

/** Warns where files that are to be one run come from different machines or versions. */
export function mixedFiles(parts: ReadonlyMap<string, Imported>): Diagnostic[] {
  return (['host', 'cpu', 'commit'] as const).flatMap((fact) => {
    const [first, ...others] = [...parts].flatMap(([file, { meta }]) =>
      meta[fact] ? { file, value: meta[fact] } : [],
    );
    const other = others.find(({ value }) => value !== first?.value);
    if (!first || !other) return [];
    const message = `The ${fact} is ${quote(other.value)} here and ${quote(first.value)} in ${first.file}, yet they count as one run.`;
    return warning('import-mixed-runs', { file: other.file, line: 1 }, message, 'Keep each as a run of its own.');
  });
}
