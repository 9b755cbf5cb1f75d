const LONGEST = 80;
const PLAIN = /^[a-z0-9]+(?:[-_.]+[a-z0-9]+)*$/;
// Windows keeps these names for devices, and a folder named index.html would shadow its parent's page.
const RESERVED = /^(?:(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|index\.html?)$/;

/** 64-bit FNV-1a, in base 36. Synchronous, and the same in Node and in a browser. */
export function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36).padStart(13, '0');
}

/**
 * A name as one segment of a URL or a path. A plain lower-case name stays as it is. Any other gains a hash of
 * itself, so `C`, `c` and `C++` differ even on a disk that ignores case, and no slug depends on its neighbours.
 */
export function slugOf(name: string): string {
  if (name.length <= LONGEST && PLAIN.test(name) && !RESERVED.test(name)) return name;
  const readable = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 48)
    .replace(/^-|-$/g, '');
  const hash = hashOf(name.normalize('NFC')).slice(-8);
  return readable ? `${readable}-${hash}` : hash;
}

/** Slugs for names that an author chose, such as files and figures: capitals stay, unless two names differ only in them. */
export function slugsOf(names: readonly string[]): (name: string) => string {
  const spellings = new Map<string, number>();
  for (const name of new Set(names)) spellings.set(name.toLowerCase(), (spellings.get(name.toLowerCase()) ?? 0) + 1);
  return (name) => {
    const lower = name.toLowerCase();
    return /^[\w.-]+$/.test(name) && slugOf(lower) === lower && spellings.get(lower) === 1 ? name : slugOf(name);
  };
}
