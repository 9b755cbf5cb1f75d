import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
    updatesSnapshots: boolean;
  }
}

/** Compiles lib/ before every run, and makes one folder for all the temporary files. */
export default function setup(project: TestProject): () => void {
  const compile = (): void => {
    execFileSync(process.execPath, [join(project.config.root, 'scripts/build.js')], { stdio: 'inherit' });
  };
  compile();
  project.onTestsRerun(() => {
    try {
      compile();
    } catch {
      // A throw would end the watch. Without its entry, the command fails where it would have run the old code.
      rmSync(join(project.config.root, 'lib/cli.js'), { force: true });
    }
  });
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'perfhub-tests-')));
  project.provide('scratch', scratch);
  // Workers inherit these. So browsers' profiles go with the rest, and Node 22 and later compile each module once.
  for (const name of ['TMPDIR', 'TEMP']) process.env[name] = scratch;
  process.env.PERFHUB_CACHE_DIR = join(scratch, 'build-cache');
  process.env.NODE_COMPILE_CACHE = join(scratch, 'compile-cache');
  project.provide('updatesSnapshots', project.config.snapshotOptions.updateSnapshot === 'all' && !process.env.CI);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
