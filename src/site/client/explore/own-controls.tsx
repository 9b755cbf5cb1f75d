import type { VNode } from 'preact';
import type { Choice } from './choices.ts';
import { Menu } from './menu.tsx';
import { writeChosen } from './own-choices.ts';
import type { Own } from './own-figure.ts';
import type { State } from './state.ts';
import { Table } from './table.tsx';
import { TickList } from './tick-list.tsx';

interface Props {
  own: Own;
  state: State;
  set(changes: Partial<State>): void;
}

const withChoice = (own: Own, key: string, names: string[]): Pick<State, 'own'> => ({
  own: writeChosen(own, new Map(own.chosen).set(key, names)),
});

export const OwnMenus = ({ own, state, set }: Props): VNode => (
  <>
    {own.menus.map(({ key, title, options }) => (
      <Menu
        label={title}
        choices={options.map(({ name, label }) => ({ label, sets: withChoice(own, key, [name]) }))}
        state={state}
        onChoose={set}
      />
    ))}
  </>
);

export const OwnLists = ({ own, set }: Omit<Props, 'state'>): VNode => (
  <div class="explore-lists">
    {own.lists.map((list) => (
      <TickList
        list={list}
        off={own.chosen.get(list.key) ?? []}
        onChange={(off) => set(withChoice(own, list.key, off))}
      />
    ))}
  </div>
);

export function HeadToHead({ own, state, set, addControls }: Props & { addControls(within: Element): void }): VNode {
  const choices = <Key extends 'first' | 'second'>(key: Key, taken: string | null): Choice<Key>[] =>
    [{ name: null, label: 'Choose…' }, ...own.systems.filter(({ name }) => name !== taken)].map(({ name, label }) => ({
      label,
      sets: { [key]: name } as Pick<State, Key>,
    }));
  return (
    <div class="explore-pair">
      <div class="explore-controls">
        <Menu label="Head to head" choices={choices('first', state.second)} state={state} onChoose={set} />
        <Menu label="Against" choices={choices('second', state.first)} state={state} onChoose={set} />
      </div>
      <div aria-live="polite">
        {own.headToHead?.lines.map((line) => (
          <p>{line}</p>
        ))}
      </div>
      {own.headToHead?.tables.map((table) => (
        <Table {...table} addControls={addControls} />
      ))}
    </div>
  );
}
