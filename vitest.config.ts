import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** `--mode fast` leaves out what starts a browser or Astro, waits for processes, or works through large or many inputs. */
const SLOW = [
  'tests/{browser,hub}/**',
  'tests/init/from.test.ts',
  'tests/package/integration.test.ts',
  'tests/cli/{cache,code-pages,crashes,dev}.test.ts',
  'tests/run/run.test.ts',
  'tests/**/*{large,propert,simulation}*.test.ts',
];

// `--mode installed` runs the tests that install the package from the network, and only those.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'installed' ? 'tests/**/*.installed.ts' : 'tests/**/*.test.ts'],
    exclude: mode === 'fast' ? SLOW : [],
    globalSetup: 'tests/support/setup.ts',
    // The files of one worker share its modules, its browser and its loaded command. A test must leave globals as found.
    isolate: false,
    // The default spares one core, which is half of a small machine. The three installs often wait for the network.
    maxWorkers: mode === 'installed' ? 3 : Math.min(availableParallelism(), 8),
    // Tests of the command import nothing from src/, so Vitest cannot tell which of them a change concerns.
    forceRerunTriggers: [`${import.meta.dirname.replaceAll('\\', '/')}/src/**`],
    // Keeps the transformed modules between runs, by their content.
    experimental: { fsModuleCache: true },
    testTimeout: mode === 'installed' ? 1_800_000 : 120_000,
    hookTimeout: mode === 'installed' ? 1_800_000 : 240_000,
    // Removing the installed packages takes a while.
    teardownTimeout: mode === 'installed' ? 600_000 : 120_000,
  },
}));
