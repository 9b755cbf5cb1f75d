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
  if (store.has(key)) return store.get(key) as Value;
  const value = make();
  store.set(key, value);
  return value;
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];
