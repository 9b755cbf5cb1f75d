import type { VNode } from 'preact';
import { groupBy } from '../../../base/collections.ts';
import { type Choice, isChosen } from './choices.ts';
import type { State } from './state.ts';
import { useUniqueId } from './unique-id.ts';

interface Props<Key extends keyof State> {
  label: string;
  choices: Choice<Key>[];
  state: State;
  onChoose(sets: Pick<State, Key>): void;
}

/** Shows nothing where there is nothing to choose. */
export function Menu<Key extends keyof State>({ label, choices, state, onChoose }: Props<Key>): VNode | null {
  const id = useUniqueId();
  if (choices.length < 2) return null;
  const groups = [...groupBy([...choices.entries()], ([, { group }]) => group)].map(([group, entries]) => {
    const options = entries.map(([index, choice]) => <option value={index}>{choice.label}</option>);
    return group === undefined ? options : <optgroup label={group}>{options}</optgroup>;
  });
  return (
    <div class="explore-menu">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={choices.findIndex((choice) => isChosen(choice, state))}
        onChange={({ currentTarget }) => {
          const choice = choices[Number(currentTarget.value)];
          if (choice) onChoose(choice.sets);
        }}
      >
        {groups}
      </select>
    </div>
  );
}
