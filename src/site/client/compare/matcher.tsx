import type { VNode } from 'preact';
import { countOf } from '../../../base/text.ts';
import type { Matched, Unmatched } from './matching.ts';

/** More options than this, over all the menus, make a page crawl. */
const MAX_OPTIONS = 30_000;

interface Props extends Unmatched {
  files: string[];
  matched: Matched;
  onChange(matched: Matched): void;
}

/** Asks which of the study's scenarios each of a reader's benchmarks is. No two can be the same one. */
export function Matcher({ benchmarks, scenarios, files, matched, onChange }: Props): VNode | null {
  if (benchmarks.length === 0) return null;
  const shown = benchmarks.slice(0, Math.max(1, Math.floor(MAX_OPTIONS / scenarios.length)));
  const taken = new Set(matched.values());
  // A tool that names no benchmark has it named after the file.
  const labelOf = (name: string): string => files.find((file) => file.replace(/\.\w+$/, '') === name) ?? name;
  return (
    <fieldset>
      <legend>Match your benchmarks to this study’s scenarios</legend>
      {shown.map((name) => (
        <label key={name}>
          {labelOf(name)} measures{' '}
          <select
            value={matched.get(name) ?? ''}
            onChange={({ currentTarget }) => onChange(new Map(matched).set(name, currentTarget.value))}
          >
            <option value="">none of them</option>
            {scenarios.map((scenario) => (
              <option value={scenario} disabled={taken.has(scenario) && matched.get(name) !== scenario}>
                {scenario}
              </option>
            ))}
          </select>
        </label>
      ))}
      {shown.length < benchmarks.length && (
        <p>To match {countOf(benchmarks.length - shown.length, 'more benchmark')}, rename them in your file.</p>
      )}
    </fieldset>
  );
}
