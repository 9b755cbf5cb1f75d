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

/** One folder holds every temporary file of a test run. */
export default function setup(project: TestProject): () => void {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'perfhub-tests-')));
  project.provide('scratch', scratch);
  project.provide('updatesSnapshots', project.config.snapshotOptions.updateSnapshot === 'all' && !process.env.CI);
  return () => rmSync(scratch, { recursive: true, force: true });
}
