import type * as z from 'zod';
import { remember } from '../base/collections.ts';
import type { Diagnostic } from '../base/diagnostics.ts';
import { placeOf, type Source } from '../model/source.ts';
import type { Loader } from './cache.ts';
import { readText } from './files.ts';
import { type Subject, validate } from './validate.ts';
import { parseYaml } from './yaml.ts';

export interface Settings<T> {
  data: T;
  source: Source;
  /** False where the file has a mistake, so that `data` may lack what its author meant. */
  isWhole: boolean;
}

const defaults = new Map<z.ZodType, unknown>();

export const keysIn = (source: Source): Subject => ({
  noun: 'key',
  owner: '',
  placeOf: (path) => placeOf(source, ...path),
});

/** A YAML file whose keys are all optional. If it is absent or unreadable, the schema's defaults stand in. */
export function readSettings<Schema extends z.ZodType>(
  loader: Loader,
  schema: Schema,
  file: string,
  exists: boolean,
): Settings<z.output<Schema>> {
  const parse = (diagnostics: Diagnostic[]): Settings<z.output<Schema>> | null => {
    const { value, source } = parseYaml(readText(loader.root, file), file);
    const { data, dropped } = validate(schema, value, keysIn(source), diagnostics);
    return data === null ? null : { data, source, isWhole: dropped.length === 0 };
  };
  const settings = exists ? loader.read(file, parse) : null;
  if (settings) return settings;
  const data = remember(defaults, schema, () => schema.parse({})) as z.output<Schema>;
  return { data, source: { file, line: 1, lines: new Map() }, isWhole: !exists };
}
