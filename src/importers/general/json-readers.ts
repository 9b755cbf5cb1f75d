type JsonReaders = typeof import('./json-rows.ts') & typeof import('./nested-json.ts');

let loaded: JsonReaders | undefined;

const OPENING_BRACKETS = [0x5b, 0x7b];

const mayHoldJson = (bytes: Uint8Array): boolean => OPENING_BRACKETS.some((byte) => bytes.includes(byte));

/** Fetches the code that reads nested JSON, if the file may need it. Reading itself is synchronous. */
export async function loadJsonReaders(bytes: Uint8Array): Promise<void> {
  if (loaded || !mayHoldJson(bytes)) return;
  const [rows, nested] = await Promise.all([import('./json-rows.ts'), import('./nested-json.ts')]);
  loaded = { ...rows, ...nested };
}

/** Null for a file that cannot be JSON. */
export function jsonReadersFor(bytes: Uint8Array): JsonReaders | null {
  if (!mayHoldJson(bytes)) return null;
  if (!loaded) throw new Error('The readers of JSON are not loaded: await loadReaders() on the file first.');
  return loaded;
}
