/**
 * A store that keeps one result for each owner, as long as it is asked with the very same inputs. A file that has not
 * changed loads as the same objects, so the dev server does again only the work that an edit touches.
 */
export function reusable<Value>(): (owner: object, inputs: readonly unknown[], make: () => Value) => Value {
  const results = new WeakMap<object, { inputs: readonly unknown[]; value: Value }>();
  return (owner, inputs, make) => {
    const known = results.get(owner);
    if (known?.inputs.length === inputs.length && known.inputs.every((input, index) => input === inputs[index]))
      return known.value;
    const value = make();
    results.set(owner, { inputs, value });
    return value;
  };
}
