/** Like `Map.groupBy`, which Node 20 lacks. Groups come in order of first appearance. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), (): Item[] => []).push(item);
  return groups;
}

/** The value at `key`, made and stored on first use. */
export function remember<Key, Value>(
  store: { has(key: Key): boolean; get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = make();
  store.set(key, value);
  return value;
}

const MAX_REMEMBERED = 2000;

/** `compute`, worked out once for each text. It suits the few names that every table and figure repeats. */
export function memoized<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    const value = known.get(text);
    if (value !== undefined) return value;
    if (known.size > MAX_REMEMBERED) known.clear();
    return remember(known, text, () => compute(text));
  };
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

/** The first item with each key, in order. */
export const uniqueBy = <Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] => {
  const first = new Map<unknown, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!first.has(key)) first.set(key, item);
  }
  return [...first.values()];
};
