import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Options } from '../../../kinds/choosing.ts';

/** A shorter list is seen whole. */
const FILTER_FROM = 12;

interface Props {
  list: Options;
  off: readonly string[];
  onChange(off: string[]): void;
}

/** Things to tick off. All and None act on those that the filter leaves. */
export function TickList({ list: { title, options }, off, onChange }: Props): VNode {
  const [filter, setFilter] = useState('');
  const words = filter.toLowerCase().split(/\s+/);
  const found = options.filter(({ name, label }) => {
    const text = `${name} ${label}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const isOff = new Set(off);
  const set = (names: string[], isOn: boolean): void => {
    const changed = new Set(names);
    onChange(isOn ? off.filter((name) => !changed.has(name)) : [...new Set([...off, ...names])]);
  };
  const names = found.map(({ name }) => name);
  const which = found.length < options.length ? ` of these ${found.length}` : '';
  return (
    <fieldset class="explore-list">
      <legend>
        {title} <span>{`${options.length - off.length} of ${options.length}`}</span>
      </legend>
      <div class="explore-list-tools">
        {options.length >= FILTER_FROM && (
          <input
            type="search"
            placeholder="Filter"
            aria-label={`Filter ${title.toLowerCase()}`}
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
        )}
        <button type="button" class="button" onClick={() => set(names, true)}>
          All{which}
        </button>
        <button type="button" class="button" onClick={() => set(names, false)}>
          None{which}
        </button>
      </div>
      <div class="explore-list-items">
        {found.map(({ name, label }) => (
          <label key={name}>
            <input type="checkbox" checked={!isOff.has(name)} onChange={() => set([name], isOff.has(name))} />
            {label}
          </label>
        ))}
        {found.length === 0 && <p>Nothing matches.</p>}
      </div>
    </fieldset>
  );
}
