import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withValue } from '../../src/cli/store/yaml-edit.ts';

test.each([
  ['', 'parameters: [a, b]\n'],
  ['# only this', '# only this\nparameters: [a, b]\n'],
  ['---\n', '---\nparameters: [a, b]\n'],
  ['key:   007   # why\n\n# end\n', 'key:   007   # why\nparameters: [a, b]\n\n# end\n'],
  ['title: |\n  one\n  two\n', 'title: |\n  one\n  two\nparameters: [a, b]\n'],
  ['parameters: [ "a" ]  # set\n', 'parameters: [ "a", b ]  # set\n'],
  ['parameters: []\n', 'parameters: [a, b]\n'],
  ['parameters: # none\nkey: k\n', 'parameters: [a, b] # none\nkey: k\n'],
  ['parameters:\n  - a # first\nkey: k\n', 'parameters:\n  - a # first\n  - b\nkey: k\n'],
  ['parameters:\n- gone\n- a\nkey: k\n', 'parameters: [a, b]\nkey: k\n'],
  ['{ key: k }\n', '{ key: k, parameters: [a, b] }\n'],
  ['key:\n', 'key:\nparameters: [a, b]\n'],
])('sets a list in %j', (before, after) => {
  expect(withValue(before, ['parameters'], ['a', 'b'])).toBe(after);
});

test.each([
  ['key: k\n', 'key: k\ncolumns:\n  n: { unit: ms }\n'],
  [
    'columns:\n    m:\n      label: M # mine\nkey: k\n',
    'columns:\n    m:\n      label: M # mine\n    n: { unit: ms }\nkey: k\n',
  ],
  ['columns:\n  n: { label: N } # mine\n', 'columns:\n  n: { label: N, unit: ms } # mine\n'],
  ['columns:\n  n:\n    label: N\n', 'columns:\n  n:\n    label: N\n    unit: ms\n'],
])('sets a nested key in %j', (before, after) => {
  expect(withValue(before, ['columns', 'n', 'unit'], 'ms')).toBe(after);
});

test('any text stays text, as a key or a value', () => {
  const texts = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.string({ unit: 'binary', minLength: 1 }),
    fc.constantFrom('null', '1.10', 'a: b', '---'),
  );
  const property = fc.property(texts, texts, (name, unit) => {
    const edited = parse(withValue('key: k\n', ['columns', name, 'unit'], unit), { mapAsMap: true });
    expect(edited.get('columns').get(name).get('unit')).toBe(unit);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
