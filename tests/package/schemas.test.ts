import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readText, repository } from '../support/hub.ts';

const accepts = (name: string, value: unknown): boolean =>
  new Ajv({ validateFormats: false, allowUnionTypes: true }).validate(
    JSON.parse(readText(repository, `lib/schemas/${name}.json`)),
    value,
  );

describe('the JSON Schemas', () => {
  test.each([
    ['hub', 'content/hub.yaml'],
    ['dataset', 'data/codec.yaml'],
    ['run', 'data/codec/2026-02-10.yaml'],
    ['study', 'content/studies/codecs.mdx'],
    ['study', 'content/studies/levels.md'],
    ['guide', 'content/guides/choosing-a-codec.mdx'],
  ])("%s.json accepts the example hub's %s", (name, file) => {
    const text = readText(repository, 'tests/fixtures/example-hub', file);
    expect(accepts(name, parse(file.endsWith('.yaml') ? text : (text.split(/^---$/m)[1] ?? '')))).toBe(true);
  });

  test.each([
    ['hub', { titel: 'A' }],
    ['page', { order: 'first' }],
    ['dataset', { columns: { time: { better: 'faster' } } }],
    ['dataset', { columns: ['time'] }],
    ['study', { data: 'no title' }],
    ['study', { title: 'A', figures: { a: { kind: 'pie' } } }],
    ['study', { title: 'A', figures: { a: { where: { threads: { above: 4 } } } } }],
  ])('%s.json refuses %j', (name, value) => {
    expect(accepts(name, value)).toBe(false);
  });
});
