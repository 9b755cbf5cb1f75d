// Import this where a test reads a tool's output in process. The command loads each reader as a file needs it.
import { loadJsonReaders } from '../../src/importers/general/json-readers.ts';
import { load } from '../../src/importers/readers.ts';
import { TOOLS } from '../../src/importers/tools/all.ts';

await Promise.all([load(TOOLS), loadJsonReaders(Buffer.from('{}'))]);
