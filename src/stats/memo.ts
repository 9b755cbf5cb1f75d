/** A cache of at most `capacity` results, which forgets the one least recently used. */
export function boundedMemo<Key, Value>(capacity: number): (key: Key, compute: () => Value) => Value {
  const entries = new Map<Key, Value>();
  return (key, compute) => {
    const value = entries.get(key) ?? compute();
    entries.delete(key);
    entries.set(key, value);
    for (const oldest of entries.keys()) {
      if (entries.size <= capacity) break;
      entries.delete(oldest);
    }
    return value;
  };
}
