import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';

const DIGEST_BYTES = 32;

// V8 checks no more than the length of the source, and trusts the bytecode.
const digestOf = (source: Buffer, bytecode: Buffer): Buffer =>
  createHash('sha256').update(source).update(bytecode).digest();

function readBytecode(file: string, source: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const bytecode = stored.subarray(DIGEST_BYTES);
    return digestOf(source, bytecode).equals(stored.subarray(0, DIGEST_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function writeBytecode(file: string, source: Buffer, script: Script): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    const bytecode = script.createCachedData();
    writeFileSync(`${file}.${process.pid}`, Buffer.concat([digestOf(source, bytecode), bytecode]));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // Where the package is read-only, each start compiles it.
  }
}

/**
 * Requires a CommonJS bundle, with the bytecode of an earlier run from `cacheFile`. That is saved when a run ends, so it
 * has all the functions that were called. Node's own compile cache needs Node 22, and has only those that run on loading.
 */
export function requireCompiled(bundle: string, cacheFile: string | null): unknown {
  const require = createRequire(bundle);
  const loaded = require.cache[bundle];
  if (loaded) return loaded.exports;

  // The tag changes with V8's version and its flags.
  const tag = cachedDataVersionTag();
  const file = cacheFile && `${cacheFile}-${tag}`;
  const source = readFileSync(bundle);
  const cachedData = file ? readBytecode(file, source) : undefined;
  const script = new Script(`(function (module, require, importPackage, bundleUrl) {${source}\n})`, {
    filename: bundle,
    cachedData,
  });
  if (file && (!cachedData || script.cachedDataRejected)) {
    process.once('exit', (status) => {
      if (status === 0 && cachedDataVersionTag() === tag) writeBytecode(file, source, script);
    });
  }
  const module = { exports: {} } as NodeJS.Module;
  script.runInThisContext()(module, require, (name: string) => import(name), pathToFileURL(bundle).href);
  require.cache[bundle] = module;
  return module.exports;
}
